import type { MissionRow } from "../../rules/mission-tables.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Participant } from "../../rules/timeline/roster.ts";
import type { Referee } from "../referee.ts";
import { reasonsAgainstEnd } from "../time/outage.ts";
import { refreshCheckIns } from "./check-ins.ts";
import { requireNothingOutstanding, seal } from "./context.ts";
import { missingAtClose } from "./head-count.ts";
import { recordCheckInsAsFound } from "./missing.ts";
import type { Mission } from "./mission.ts";
import { reasonsAgainstStart } from "./readiness.ts";
import { rememberGuns } from "./usual-equipment.ts";

/** No hit falls in so short a time after the Start is tapped. */
const PROMPT_MS = 2000;

/** What the helmets, phones, clocks and tables need as a mission goes from one phase to the next. */
export class Lifecycle {
  readonly #referee: Referee;

  constructor(referee: Referee) {
    this.#referee = referee;
  }

  open(row: Omit<MissionRow, "id">): Mission {
    this.#referee.missions.table.add(row);
    this.#referee.loadMission();
    return this.#referee.missions.requireLatest();
  }

  /** Its test shots stay in the journal, so that a helmet's resend is still known for a repeat. */
  cancel(mission: Mission): void {
    const [referee, { id }] = [this.#referee, mission];
    rememberGuns(referee.store, mission);
    recordCheckInsAsFound(referee);
    referee.participants.remove({ mission: id });
    referee.missions.table.remove({ id });
    referee.loadMission();
  }

  /** Refuses a mission that is not ready, or with `force` gives the reasons why it is not. */
  beforeStart(mission: Mission, { force, agoMs = 0 }: { force?: boolean; agoMs?: number }): string[] {
    const referee = this.#referee;
    const unfit = refreshCheckIns(referee, mission);
    if (unfit.length > 0) refuse("cannot-play", "Somebody cannot play as they are checked in.", unfit);
    const reasons = reasonsAgainstStart(referee, mission);
    if (reasons.length > 0 && !force) refuse("needs-force", `${mission.name} is not ready.`, reasons);
    // What is missing from before the start does not matter, unless play has been on for a while already.
    for (const boot of agoMs < PROMPT_MS ? referee.helmets.boots : []) boot.resetBacklog();
    referee.saveClocks();
    referee.clock.beginMission(referee.clockMode === "script");
    return reasons;
  }

  requireReadyToEnd(mission: Mission): void {
    const [clock, phones = []] = [
      reasonsAgainstEnd(this.#referee, mission),
      this.#referee.phones?.reasonsToWait(mission),
    ];
    if (clock.length > 0) refuse("needs-force", "Ending now could cut first aid short.", [...clock, ...phones]);
    if (phones.length > 0)
      refuse(
        "needs-force",
        "Not every referee is in touch. What they send before the first card still counts.",
        phones,
      );
  }

  /** Refuses while hits may still come. Gives those whom the close leaves missing. */
  beforeClose(mission: Mission, force?: boolean): Participant[] {
    const referee = this.#referee;
    requireNothingOutstanding(referee, mission, force);
    seal(referee, mission, force);
    recordCheckInsAsFound(referee);
    // A script's clock jumps, so nobody is overdue by it.
    return missingAtClose(mission, referee.clockMode === "script" ? 0 : mission.clock.now());
  }
}
