import { mission } from "../../shell/live.ts";

/** Between missions nobody is nearer to hand than anybody else. */
export function tookPart(name: string): boolean {
  const { phase = "closed", participants = [] } = mission.value ?? {};
  return phase === "closed" || phase === "setup" || participants.some((one) => one.name === name);
}
