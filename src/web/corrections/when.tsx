import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MissionView } from "../../referee/views/mission.ts";
import { clockText } from "../../rules/words.ts";
import { Choices } from "../parts/choices.tsx";
import { Field } from "../parts/field.tsx";
import { clock } from "../shell/clock.ts";

export const AT_THE_START = "At the start";

const AGO = [10, 30, 60, 120, 300];
const CLOCK_TIME = /^(?:(\d+)[:.,])?(\d+)[:.,]([0-5]\d)$/;

export function secondsOf(text: string): number | undefined {
  const [whole, hours = 0, minutes, seconds] = CLOCK_TIME.exec(text.trim()) ?? [];
  return whole ? Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds) : undefined;
}

export function ClockField(props: {
  label: string;
  placeholder?: string;
  value: string;
  onChange(text: string): void;
}): JSX.Element {
  const valid = props.value === "" || secondsOf(props.value) !== undefined;
  return <Field {...props} hint={valid ? undefined : "Minutes and seconds, such as 12:05."} most={10} />;
}

interface When {
  /** Seconds on the mission clock. Absent for the usual time. */
  at?: number;
  valid: boolean;
  picker: JSX.Element;
}

/** Asks for a time on the mission clock. `usual` names what holds when none is given. */
export function useWhen(mission: MissionView, label: string, usual?: string): When {
  const running = mission.phase === "running";
  const [opened] = useState(running ? clock.peek() : Math.floor(mission.clock));
  // With the clock stopped, "now" is outside play, where a hit or first aid would count for nothing.
  const unsaid = usual ?? (running ? "Now" : undefined);
  const textOf = (ago: number): string => clockText((opened - ago) * 1000);
  const [text, setText] = useState(unsaid ? "" : textOf(1));
  const at = secondsOf(text);
  const valid = text === "" ? unsaid !== undefined : at !== undefined;

  const options = [
    { value: unsaid ? "" : textOf(1), label: unsaid ?? "Just before play stopped" },
    ...AGO.filter((ago) => ago < opened).map((ago) => ({
      value: textOf(ago),
      label: `${ago < 60 ? `${ago} s` : `${ago / 60} min`} ${running ? "ago" : "before"}`,
    })),
    ...((opened > 1 || unsaid) && unsaid !== AT_THE_START ? [{ value: textOf(opened), label: AT_THE_START }] : []),
  ];
  const picker = (
    <>
      <Choices
        label={label}
        hint={running ? undefined : `Counted back from ${textOf(0)}, when play stopped.`}
        options={options}
        value={text}
        onChange={setText}
      />
      <ClockField label="Or by the mission clock" placeholder={textOf(0)} value={text} onChange={setText} />
    </>
  );
  return { at, valid, picker };
}
