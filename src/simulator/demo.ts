import type { CommandInput } from "../referee/commands/commands.ts";
import type { LiveHelmet } from "./live-helmet.ts";
import { connectHelmet } from "./mqtt-helmet.ts";

export interface Demo {
  /** Commands that run before the daemon starts, so that the screens have something to show at once. */
  prologue: CommandInput[];
  helmets: string[];
  /** Seconds after the daemon's start, and then what a helmet reports or the referee commands. */
  cues: (
    | [seconds: number, helmet: string, action: "hit" | "touch", by: string]
    | [seconds: number, command: CommandInput]
  )[];
}

interface DemoTarget {
  url: string;
  enrol(helmet: string): { username: string; password: string };
  command(command: CommandInput): void;
}

/** Plays a demo through a real broker. Gives the function that stops it. */
export async function playDemo(demo: Demo, target: DemoTarget): Promise<() => Promise<void>> {
  const helmets = new Map<string, LiveHelmet>();
  for (const [place, helmet] of demo.helmets.entries()) {
    const traits = { battery: 96 - 7 * place, rssi: -55 - 4 * place };
    helmets.set(helmet, await connectHelmet({ url: target.url, helmet, ...target.enrol(helmet), ...traits }));
  }
  const timers = demo.cues.map((cue) =>
    setTimeout(
      () => (cue.length === 2 ? target.command(cue[1]) : helmets.get(cue[1])?.[cue[2]](cue[3])),
      cue[0] * 1000,
    ),
  );
  return async () => {
    for (const timer of timers) clearTimeout(timer);
    await Promise.all([...helmets.values()].map((helmet) => helmet.stop()));
  };
}
