import type { Entry, Hold } from "../../rules/journal.ts";
import { isLate } from "../../rules/timeline/holds.ts";
import type { Ruling, TimedEntry } from "../../rules/timeline/timed-entry.ts";
import { clockText } from "../../rules/words.ts";
import type { Mission } from "../missions/mission.ts";

/** One thing that happened, told for people. */
export interface Line {
  /** Absent for what time alone did. */
  event?: string;
  type: string;
  /** Seconds on the mission clock. */
  at: number;
  text: string;
  /** What came of it, or why nothing did. */
  effect?: string;
  /** For a hit: `scored`, `echo`, `immune`, `wasted`, `unworn`, `test`, `paused`, `late`, or its ruling. */
  verdict?: string;
  ruling: Ruling;
  to?: string;
  by?: string;
  /** The helmet that reported it, or else who entered it and why. */
  helmet?: string;
  author?: string;
  reason?: string;
  foul?: boolean;
  /** How many seconds after it happened it arrived, if more than two. */
  late?: number;
  voidable: boolean;
  /** The void that struck it out. Voiding that puts it back. */
  voidedBy?: string;
}

const FIXED = new Set(["start", "resume", "accept", "dismiss", "hold", "reboot", "gap"]);
/** Once taken back, these are given again by their own commands. */
const GIVEN_AGAIN = new Set(["pause", "end"]);

export function isVoidable(mission: Mission, { entry, ruling }: TimedEntry): boolean {
  if (ruling !== "stands" || FIXED.has(entry.type)) return false;
  if (entry.type === "end") return !mission.row.sealed;
  const voided = entry.type === "void" ? mission.timeline.find(entry.concerns ?? "") : undefined;
  return !GIVEN_AGAIN.has(voided?.entry.type ?? "");
}

const WHY_HELD: Record<Hold, string> = {
  "entered-by-hand":
    "it came late, and a hit was entered by hand at about that time. Dismiss it if they are the same hit",
  "echo-of-held": "it is an echo of a held report",
  "after-first-card": "it came after the aftermath had begun",
  "time-unknown": "the helmet restarted, and cannot say when this happened",
  "number-reused": "the helmet has used this number before. Was it reflashed?",
  "earlier-mission": "it happened in an earlier mission, which is closed",
};

const NOT_SCORED: Record<string, string> = {
  test: "not scored: a test shot",
  paused: "not scored: during a safety pause",
  late: "not scored: after the end",
  unworn: "not scored: nobody wore that helmet",
  echo: "not scored: an echo of the same shot",
  immune: "not scored: still immune from the last hit",
};

export function verdictOf(mission: Mission, timed: TimedEntry): string {
  const { ruling, period } = timed;
  if (ruling !== "stands") return ruling;
  if (period !== "play") return { before: "test", pause: "paused", after: "late" }[period];
  return mission.timeline.stepOf(timed)?.verdict ?? "unworn";
}

const ALWAYS_THE_SAME: Record<string, string> = {
  start: "The mission starts",
  pause: "Safety pause",
  resume: "Play resumes",
  end: "The mission ends",
  reboot: "The Pi restarted",
};

const DECISIONS: Record<string, string> = { void: "Voided", accept: "Accepted", dismiss: "Dismissed", hold: "Held" };

function what(mission: Mission, { entry, to, by }: TimedEntry): string {
  const { type, helmet, otherHelmet, concerns = "", detail = {} } = entry;
  if (type in DECISIONS) {
    const other = mission.timeline.find(concerns);
    return `${DECISIONS[type]}: ${other ? `${tell(mission, other).what} at ${clockText(other.at)}` : concerns}`;
  }
  switch (type) {
    case "hit": {
      const shooter = by ?? (otherHelmet && `Unknown ${otherHelmet}`);
      return shooter ? `${shooter} hits ${to ?? `helmet ${helmet}`}` : `${to ?? `Helmet ${helmet}`} is hit`;
    }
    case "shot":
      return `${by ?? `Helmet ${helmet}`} fires${detail.weapon ? ` (${detail.weapon})` : ""}`;
    case "fired":
      return `${to} fired ${detail.weapon ?? "their weapon"}`;
    case "note":
      return entry.text ?? "";
    case "assign":
      return `${to} ${detail.joins ? "checks in, with" : "now has"} ${helmet === undefined ? "no helmet" : `helmet ${helmet}`}`;
    case "arrive":
      return `${to} is back at ${mission.game.words.camp.toLowerCase()}`;
    case "gap": {
      const { ms = 0 } = detail;
      return `The clock is put ${ms < 0 ? "back" : "forward"} by ${Math.abs(ms) / 1000} s for the time that the Pi was off`;
    }
    default:
      return ALWAYS_THE_SAME[type] ?? `A ${type} at ${to ?? `helmet ${helmet}`}`;
  }
}

function tell(mission: Mission, timed: TimedEntry): { what: string; effect?: string } {
  const told = mission.play.tell(timed, mission.now);
  return { what: told.what ?? what(mission, timed), effect: told.effect };
}

function setAside({ entry, ruling }: TimedEntry, voider: Entry | undefined): string | undefined {
  if (ruling === "held") return `held: ${WHY_HELD[entry.held as Hold]}`;
  if (ruling === "voided")
    return `voided${voider?.author ? ` by ${voider.author}` : ""}${voider?.text ? `: ${voider.text}` : ""}`;
  return ruling === "dismissed" ? "dismissed by the referee" : undefined;
}

export function lineOf(mission: Mission, timed: TimedEntry): Line {
  const { entry, at, ruling, to, by } = timed;
  const told = tell(mission, timed);
  const voider = mission.timeline.rulings.voidOf(entry);
  const verdict = entry.type === "hit" ? verdictOf(mission, timed) : undefined;
  return {
    event: entry.event,
    type: entry.type,
    at: at / 1000,
    text: told.what,
    effect: setAside(timed, voider) ?? NOT_SCORED[verdict ?? ""] ?? told.effect,
    verdict,
    ruling,
    to,
    by,
    helmet: entry.device ? entry.helmet : undefined,
    author: entry.author,
    reason: entry.type === "note" ? undefined : entry.text,
    foul: mission.timeline.isFoul(timed) || undefined,
    late: isLate(entry) ? Math.round((entry.arrived - entry.time) / 1000) : undefined,
    voidable: isVoidable(mission, timed),
    voidedBy: GIVEN_AGAIN.has(entry.type) ? undefined : voider?.event,
  };
}
