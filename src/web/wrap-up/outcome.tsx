import type { JSX } from "preact";
import type { MissionView } from "../../referee/views/mission.ts";
import { openParticipant } from "../board/participant.tsx";
import { Button } from "../parts/button.tsx";
import { Callout, Section } from "../parts/page.tsx";
import { byName } from "../parts/people.ts";
import { StatusBadge } from "../parts/status-badge.tsx";
import { camp } from "../shell/live.ts";
import { Link } from "../shell/router.tsx";

export function StillOut(): JSX.Element | null {
  const { headCount, mission, missing: sought = [] } = camp.value ?? {};
  // After the close, the banner above says it more loudly.
  if (!headCount || (mission?.phase === "closed" && sought.length > 0)) return null;
  const { missing, of, overdue } = headCount;
  if (missing.length === 0) return <Callout tone="good">Head count: all {of} are back.</Callout>;
  return (
    <Callout tone={overdue ? "bad" : "info"} icon="tent">
      <div class="heading">
        <p class="grow">
          <strong>Head count:</strong> {missing.length} of {of} {overdue ? "overdue" : "still out"}
        </p>
        <Link to="/camp" class="button">
          Count heads
        </Link>
      </div>
    </Callout>
  );
}

/** Who is not on their feet, as the healing so far has left them. */
export function Outcome({ mission }: { mission: MissionView }): JSX.Element | null {
  const fallen = mission.participants
    .filter(({ signal, status, crew }) => signal !== "play" && status !== "withdrawn" && !crew)
    .sort(byName);
  if (fallen.length === 0 || mission.casual) return null;
  return (
    <Section title="Down at the end" count={fallen.length}>
      <div class="row down-at-end">
        {fallen.map((one) => (
          <Button key={one.name} onClick={() => openParticipant(mission, one)}>
            <span class="grow">{one.name}</span>{" "}
            <StatusBadge game={mission.ruleset} status={one.status} signal={one.signal} />
          </Button>
        ))}
      </div>
      <small>Tap a name to see why, hit by hit{mission.sealed ? "" : ". Corrections are easiest now"}.</small>
    </Section>
  );
}
