import type { JSX } from "preact";
import { dayAndTimeText } from "../../../rules/dates.ts";
import { marginText } from "../../../rules/laffs/checks.ts";
import type { RollView } from "../../../rules/laffs/log.ts";
import { Icon } from "../../parts/icon.tsx";
import { Badge } from "../../parts/status.tsx";
import { Dice } from "../dice.tsx";
import { overruleRoll } from "./overrule.tsx";

/** One line of the log. A tap overrules it. `full` adds who made it, and what it said before. */
export function Line({ line, full, inSight }: { line: RollView; full?: boolean; inSight?: boolean }): JSX.Element {
  const { asked, dice, text, margin, secret, entered, overruled = [], author, date } = line;
  const judged = margin !== undefined && (asked.kind === "check" || asked.kind === "attack");
  const isRoll = asked.kind !== "note";
  const content = (
    <>
      {isRoll && <Dice rolled={dice} />}
      <span class="grow">
        {judged && (
          <Badge tone={margin >= 0 ? "good" : "warning"} icon={margin >= 0 ? "check" : "close"}>
            <span class="status">{marginText(margin)}</span>
          </Badge>
        )}{" "}
        {secret && (
          <Badge tone="dark" icon="eye">
            Secret
          </Badge>
        )}{" "}
        {overruled.length > 0 && <Badge icon="undo">Changed</Badge>} <span class="told">{text}</span>
        {full &&
          overruled.map((was, place) => (
            <small key={place}>
              Was: <s>{was.text}</s> ({was.reason ?? `overruled by ${was.author}`})
            </small>
          ))}
        {full && (
          <small>
            {dayAndTimeText(date)}, {author}
            {isRoll ? entered && ", dice entered" : dice.length > 0 && `, dice ${dice.join(" ")}`}
          </small>
        )}
      </span>
    </>
  );
  if (!isRoll && margin === undefined) return <div class="item roll">{content}</div>;
  return (
    <button type="button" class="item roll" onClick={() => overruleRoll(line, inSight)}>
      {content}
      <span class="for-readers">Overrule</span>
      <Icon name="edit" />
    </button>
  );
}

export function Lines({ lines, full }: { lines: RollView[]; full?: boolean }): JSX.Element {
  return (
    <ul class="list">
      {lines.map((line) => (
        <li key={line.id}>
          <Line line={line} full={full} />
        </li>
      ))}
    </ul>
  );
}
