import { basename } from "node:path";
import { execute } from "../referee/queue/execute.ts";
import type { Referee } from "../referee/referee.ts";
import { wasSent } from "../referee/sent-commands.ts";
import { Archive } from "../referee/views/archive.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { listed } from "../rules/words.ts";
import { arenaSteps } from "./arena-mission.ts";
import { readLaserforce } from "./laserforce.ts";
import { type Step, scriptSteps } from "./script.ts";
import { readBytes, utf8 } from "./text.ts";

const MAX_BYTES = 32 << 20;

/** Plays files through a referee. The caller's transaction makes it all or nothing. */
export class Replay {
  /** The ids of the missions that it has touched. */
  readonly missions = new Set<number>();
  readonly warnings: string[] = [];
  readonly #referee: Referee;

  constructor(referee: Referee) {
    this.#referee = referee;
  }

  /** `mayKill` lets an arena game kill characters who were in the campaign before it. */
  file(path: string, mayKill: boolean): void {
    const bytes = readBytes(path, MAX_BYTES);
    if (/\.tdf$/i.test(path)) this.#arenaGame(bytes, path, mayKill);
    else this.steps(scriptSteps(utf8(bytes, path), path), path);
  }

  steps(steps: Iterable<Step>, source: string): void {
    for (const { line, command } of steps) {
      const place = `${source}, line ${line}`;
      try {
        this.warnings.push(...this.command(command, basename(source)).map((warning) => `${place}: ${warning}`));
      } catch (error) {
        throw error instanceof Refusal ? new Refusal(error.code, `${place}: ${forAuthor(error)}`) : error;
      }
    }
  }

  command(command: unknown, author: string): string[] {
    const { warnings = [] } = execute(this.#referee, command, { name: author, role: "referee" });
    const { mission } = this.#referee;
    if (mission && mission.phase !== "setup" && mission.phase !== "closed") this.missions.add(mission.id);
    return warnings;
  }

  #arenaGame(bytes: Uint8Array, path: string, mayKill: boolean): void {
    const archive = new Archive(this.#referee);
    const [game, before] = [readLaserforce(bytes, path), archive.state()];
    const id = `arena-${this.#referee.host.digest(JSON.stringify(game, (key, value) => (key === "line" ? undefined : value)))}`;
    if (wasSent(this.#referee.store, id))
      refuse("already-played", `${path} is in the campaign already, and its hits would count twice.`);
    this.steps(arenaSteps(game, id, before), path);

    const living = new Set(before.characters.filter(({ status }) => status !== "dead").map(({ name }) => name));
    const killed = archive.state().characters.filter(({ name, status }) => status === "dead" && living.has(name));
    if (killed.length > 0 && !mayKill) {
      const names = listed(killed.map(({ name }) => name));
      refuse(
        "would-kill",
        `${path} would kill ${names} for good, so nothing was stored. To store it anyway, add --yes.`,
      );
    }
  }
}

/** Whoever wrote the script knows its fields and events by their own names. */
function forAuthor({ message, subject: { fields = [], event } }: Refusal): string {
  const names = event === undefined ? fields : [event];
  return names.length > 0 ? `${message} (${names.join(", ")})` : message;
}
