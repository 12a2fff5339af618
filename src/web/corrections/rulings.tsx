import type { JSX } from "preact";
import type { Line } from "../../referee/views/lines.ts";
import type { MissionView } from "../../referee/views/mission.ts";
import type { EntryType } from "../../rules/entry-kinds.ts";
import { Button } from "../parts/button.tsx";
import { ConfirmDialog } from "../parts/confirm.tsx";
import { openDialog } from "../parts/dialog.tsx";
import { may } from "../shell/live.ts";
import { LineText } from "./line.tsx";
import { useWhen } from "./when.tsx";

type Ruling = "Void" | "Put back" | "Accept" | "Dismiss";

const QUESTIONS: Record<Ruling, { title: string; done: string }> = {
  Void: { title: "Void this?", done: "Voided" },
  "Put back": { title: "Put this back?", done: "Put back" },
  Accept: { title: "Let this report count?", done: "Accepted" },
  Dismiss: { title: "Dismiss this report?", done: "Dismissed" },
};

/** A held entry of these kinds is accepted at the time that it gives, or not at all. */
const FIXED_TIME = new Set<string>([
  "pause",
  "end",
  "join",
  "rejoin",
  "withdraw",
  "assign",
  "arrive",
  "void",
  "gap",
  "start",
] satisfies EntryType[]);

function rulingsOn({ type, verdict, ruling, voidable, voidedBy }: Line): Ruling[] {
  if (ruling === "held") return ["Accept", "Dismiss"];
  if (ruling === "dismissed") return ["Accept"];
  if (voidedBy) return ["Put back"];
  // A void is taken back from the line that it struck out, and a test shot changes no result.
  const matters = type !== "void" && verdict !== "test";
  return voidable && matters ? ["Void"] : [];
}

/** The buttons for what a referee may decide about a line. */
export function Rulings({ mission, line }: { mission: MissionView; line: Line }): JSX.Element | null {
  const rulings = may("referee") ? rulingsOn(line) : [];
  const decide = (ruling: Ruling): void =>
    openDialog((close) => <Decide {...{ mission, line, ruling }} onClose={close} />);
  if (rulings.length === 0) return null;
  return (
    <div class={rulings.length > 1 ? "row rulings both" : "row rulings"}>
      {rulings.map((ruling) => (
        <Button key={ruling} label={`${ruling}: ${line.text}`} onClick={() => decide(ruling)}>
          {ruling}
        </Button>
      ))}
    </div>
  );
}

function Decide(props: { mission: MissionView; line: Line; ruling: Ruling; onClose(): void }): JSX.Element {
  const { mission, line, ruling, onClose } = props;
  const { event = "", voidedBy = "" } = line;
  const { at, valid, picker } = useWhen(mission, "When did it happen?", "As reported");
  const commands = {
    Void: { type: "void", event },
    "Put back": { type: "void", event: voidedBy },
    Accept: { type: "held.accept", event, at },
    Dismiss: { type: "held.dismiss", event },
  } as const;
  const { title, done } = QUESTIONS[ruling];
  return (
    <ConfirmDialog
      mission={mission}
      title={title}
      label={`${done}: ${line.text}`}
      action={ruling}
      command={valid ? commands[ruling] : undefined}
      onClose={onClose}
    >
      <div class="card line">
        <LineText line={line} />
      </div>
      {ruling === "Void" && line.type === "join" && (
        <p>This says that they never played. For the wrong gear, or to withdraw them, use “Withdraw or correct”.</p>
      )}
      {ruling === "Accept" && !FIXED_TIME.has(line.type) && (
        <details>
          <summary>It happened at another time</summary>
          <div class="stack">{picker}</div>
        </details>
      )}
    </ConfirmDialog>
  );
}
