import { useEffect, useState } from "preact/hooks";
import type { MissionListing } from "../../referee/views/archive.ts";
import type { MissionReport } from "../../referee/views/report.ts";
import { request } from "../shell/api.ts";

export type LastTime = MissionReport["participants"];

async function lastPlayed(): Promise<LastTime> {
  const last = (await request<MissionListing[]>("/api/missions")).filter(({ phase }) => phase === "closed").pop();
  return last ? (await request<MissionReport>(`/api/missions/${last.id}`)).participants : [];
}

/** Who played the mission before, so that the second check-in of a day is quicker than the first. */
export function useLastTime(mission: number): LastTime {
  const [played, setPlayed] = useState<LastTime>([]);
  useEffect(() => {
    lastPlayed().then(setPlayed, () => setPlayed([]));
  }, [mission]);
  return played;
}
