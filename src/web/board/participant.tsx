import type { JSX } from "preact";
import type { MissionView, ParticipantView } from "../../referee/views/mission.ts";
import { arrive } from "../camp/arrivals.ts";
import { AddHit } from "../corrections/add-hit.tsx";
import { Story } from "../corrections/story.tsx";
import { SwapHelmet } from "../corrections/swap-helmet.tsx";
import { screensOf } from "../games.ts";
import { Button } from "../parts/button.tsx";
import { usePreview } from "../parts/confirm.tsx";
import { Dialog, openDialog } from "../parts/dialog.tsx";
import { Reasons } from "../parts/page.tsx";
import { StatusBadge, Vitals } from "../parts/status.tsx";
import { tapTime } from "../shell/clock.ts";
import { send, voiding } from "../shell/commands.tsx";
import type { ActionsProps } from "../shell/game.ts";
import { helmets, may, mission } from "../shell/live.ts";
import { helmetAdvice, WornHelmet } from "./helmet-health.tsx";
import { Countdown } from "./timer.tsx";

export function openParticipant(name: string): void {
  openDialog((close) => <Participant name={name} onClose={close} />);
}

function Participant({ name, onClose }: { name: string; onClose(): void }): JSX.Element {
  const latest = mission.value;
  const participant = latest?.participants.find((one) => one.name === name);
  return (
    <Dialog tall title={name} onClose={onClose}>
      {latest && participant ? (
        <>
          <Summary mission={latest} participant={participant} />
          <Actions mission={latest} participant={participant} onDone={onClose} />
          <Story mission={latest} participant={participant} />
        </>
      ) : (
        <p>{name} is not in this mission.</p>
      )}
    </Dialog>
  );
}

function Summary({ mission, participant }: { mission: MissionView; participant: ParticipantView }): JSX.Element {
  const { status, signal, countdown, callout, tendedBy, team, crew, gun } = participant;
  const helmet = helmets.value.find(({ id }) => id === participant.helmet);
  const facts = [team, crew && "Crew", gun !== undefined && `Gun ${gun}`, tendedBy && `Tended by ${tendedBy}`, callout];
  return (
    <div class="card stack tight summary">
      <div class="row">
        <StatusBadge game={mission.ruleset} {...{ status, signal }} />
        <Vitals {...participant} />
        {countdown && <Countdown {...countdown} labelled />}
      </div>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      <WornHelmet participant={participant} />
      {helmet && <Reasons reasons={helmetAdvice(helmet)} />}
    </div>
  );
}

function Actions(props: ActionsProps): JSX.Element {
  const { mission, participant, onDone } = props;
  const { name, back, signal } = participant;
  const { Actions: GameActions } = screensOf(mission.ruleset);
  const addHit = (): void => openDialog((close) => <AddHit target={name} onClose={close} />);
  const swap = (): void => openDialog((close) => <SwapHelmet participant={participant} onClose={close} />);
  const hit = mission.phase === "running" && signal !== "out" && <HitNow key="hit" name={name} onDone={onDone} />;
  // Whoever has fallen is more often to be helped than hit.
  const ofGame = GameActions && <GameActions key="game" {...props} />;
  return (
    <div class="stack participant-actions">
      {may("referee") && (signal === "down" ? [ofGame, hit] : [hit, ofGame])}
      <div class="lesser-actions">
        {may("referee") && (
          <Button icon="clock" onClick={addHit}>
            Earlier hit
          </Button>
        )}
        <Button icon="swap" onClick={swap}>
          Swap helmet
        </Button>
        {!back && (
          <Button icon="tent" onClick={() => arrive(participant)}>
            Back at {mission.words.camp.toLowerCase()}
          </Button>
        )}
      </div>
    </div>
  );
}

/** The second of the two taps that play a character by hand. It never waits for what it says it will do. */
function HitNow({ name, onDone }: { name: string; onDone(): void }): JSX.Element {
  const expected = usePreview({ type: "hit", target: name }).data?.consequences.find((one) => one.character === name);
  function hit(): void {
    onDone();
    void send({ type: "hit", target: name, at: tapTime() }, { label: `Hit on ${name}`, undo: voiding });
  }
  return (
    <Button big kind="danger" icon="target" onClick={hit}>
      <span>
        Hit now <span class="expected">{expected?.text}</span>
      </span>
    </Button>
  );
}
