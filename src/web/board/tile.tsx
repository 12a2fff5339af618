import type { JSX } from "preact";
import type { MissionView, ParticipantView } from "../../referee/views/mission.ts";
import { Pending } from "../outbox/pending.tsx";
import { NoWeapon, Vitals } from "../parts/status.tsx";
import { StatusBadge } from "../parts/status-badge.tsx";
import { HelmetMark } from "./helmet-health.tsx";
import { openParticipant } from "./participant.tsx";
import { Countdown } from "./timer.tsx";

export function Tile({ mission, participant }: { mission: MissionView; participant: ParticipantView }): JSX.Element {
  const { name, status, signal, countdown, crew, remark, unarmed } = participant;
  return (
    <li>
      <button
        type="button"
        class={status === "withdrawn" ? "tile" : `tile signal-${signal}`}
        onClick={() => openParticipant(mission, participant)}
      >
        <span class="tile-head">
          <span class="tile-name">
            <strong>{name}</strong> {crew && <span class="muted">crew</span>}
          </span>
          <HelmetMark participant={participant} />
        </span>
        <span class="tile-standing">
          <StatusBadge game={mission.ruleset} {...{ status, signal }} />
          {countdown ? (
            <Countdown {...countdown} />
          ) : (
            participant.hits > 0 && !participant.withdrawn && <Vitals {...participant} />
          )}
        </span>
        {(crew || remark) && <small class="tile-remark">{remark}</small>}
        {unarmed && signal !== "out" && <NoWeapon />}
        <Pending {...{ mission, participant }} />
      </button>
    </li>
  );
}
