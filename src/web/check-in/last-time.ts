import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { MissionListing } from "../../referee/views/archive.ts";
import type { MissionView } from "../../referee/views/mission.ts";
import type { MissionReport } from "../../referee/views/report.ts";
import { missionsChanged } from "../shell/live.ts";
import { useQuery } from "../shell/query.ts";

export type LastTime = MissionReport["participants"];

/** The mission whose players "same as last" would check in. */
export function useLastMission({
  ruleset,
  practice,
}: Pick<MissionView, "ruleset" | "practice">): MissionListing | undefined {
  const path = `/api/same-as-last?ruleset=${encodeURIComponent(ruleset)}&practice=${practice}`;
  return useQuery<{ last: MissionListing | null }>(path, { onlyOn: missionsChanged.value }).data?.last ?? undefined;
}

/** Who played the mission before, so that their teams can be offered again. */
export function useLastTime(mission: MissionView): ReadonlySignal<LastTime> {
  const last = useLastMission(mission);
  const { data } = useQuery<MissionReport>(last && `/api/missions/${last.id}`, { onlyOn: mission.id });
  const lastTime = useSignal<LastTime>([]);
  useLayoutEffect(() => {
    lastTime.value = data?.participants ?? [];
  }, [data]);
  return lastTime;
}
