import type { CommonRules } from "./house-rules.ts";
import { counted } from "./words.ts";

export function commonRulesInWords({ echoMs, hitGraceMs, ricochetsCount }: CommonRules): string[] {
  return [
    echoMs > 0
      ? `Reports of one shot that are less than ${echoMs} ms apart count as one hit.`
      : "Every sensor's report counts as a hit of its own.",
    hitGraceMs > 0
      ? `A character is immune for ${counted(hitGraceMs / 1000, "second")} after a hit.`
      : "A hit gives no time of immunity.",
    ricochetsCount
      ? "A hit from your own gun counts like any other."
      : "A hit from your own gun is a ricochet, and does nothing unless a referee counts it.",
  ];
}
