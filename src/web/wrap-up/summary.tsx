import type { JSX } from "preact";
import type { MissionReport } from "../../referee/views/report.ts";
import { summaryLines } from "../../referee/views/summary.ts";
import { screensOf } from "../games.ts";
import { Button } from "../parts/button.tsx";
import { notify } from "../shell/notices.tsx";

/** Plain HTTP has no `navigator.clipboard`. */
function copy(text: string): boolean {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.style.cssText = "position: fixed; top: 0; opacity: 0";
  document.body.append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  return copied;
}

/** A browser copies only during a tap, so the report must be at hand before it. */
export function CopySummary({ report }: { report?: MissionReport }): JSX.Element {
  function copySummary(): void {
    const lines = report ? summaryLines(report, screensOf(report.ruleset).deadIn?.(report)) : [];
    if (copy(lines.join("\n"))) notify({ tone: "done", text: "Copied. Paste it into the club's chat" });
    else notify({ tone: "warning", text: "This browser would not copy it:", reasons: lines });
  }
  return (
    <Button icon="clipboard" disabled={!report} onClick={copySummary}>
      Copy summary
    </Button>
  );
}
