import type { JSX } from "preact";
import type { PrintJob } from "../../referee/ports/printing.ts";
import { dayAndTimeText } from "../../rules/dates.ts";
import { Button } from "../parts/button.tsx";
import type { IconName } from "../parts/icon.tsx";
import type { Tone } from "../parts/page.tsx";
import { Badge } from "../parts/status.tsx";
import { request } from "../shell/api.ts";
import { attempt } from "../shell/attempt.ts";
import { notify } from "../shell/notices.tsx";
import { CUPS_TIMEOUT } from "./printing.ts";

const STATES: Record<PrintJob["state"], { words: string; icon: IconName; tone?: Tone }> = {
  sending: { words: "Being made", icon: "clock", tone: "info" },
  queued: { words: "Printing", icon: "printer", tone: "info" },
  stuck: { words: "Waiting for the printer", icon: "warning", tone: "warning" },
  failed: { words: "Not printed", icon: "warning", tone: "bad" },
  printed: { words: "Printed", icon: "check", tone: "good" },
  cancelled: { words: "Cancelled", icon: "close" },
};

function Job({ job, onChange }: { job: PrintJob; onChange(): void }): JSX.Element {
  const { id, title, state, problem, date } = job;
  const { words, icon, tone } = STATES[state];
  const path = `/api/print/jobs/${id}`;

  async function again(): Promise<void> {
    const now = await attempt(request<PrintJob>(`${path}/again`, { method: "POST", ...CUPS_TIMEOUT }));
    const text = now?.state === "printed" ? "It has just printed" : "Trying again. It will come out only once";
    if (now) notify({ tone: "done", text });
    onChange();
  }

  async function cancel(): Promise<void> {
    await attempt(request(path, { method: "DELETE", ...CUPS_TIMEOUT }), "Cancelled");
    onChange();
  }

  return (
    <li class="item">
      <div class="grow stack tight">
        <strong>{title}</strong>
        <div class="row">
          <Badge {...{ icon, tone }}>{words}</Badge>
          <small>{dayAndTimeText(date)}</small>
        </div>
        {problem && <p>{problem}</p>}
        {state === "stuck" && (
          <small>It is still in the queue. If it does not start once the printer is ready, print again.</small>
        )}
        {state !== "printed" && state !== "cancelled" && (
          <div class="row">
            {problem && (
              <Button kind="primary" icon="printer" label={`Print again: ${title}`} onClick={again}>
                Print again
              </Button>
            )}
            <Button label={`Cancel ${title}`} onClick={cancel}>
              Cancel
            </Button>
          </div>
        )}
      </div>
    </li>
  );
}

export function Jobs({ jobs, onChange }: { jobs: PrintJob[]; onChange(): void }): JSX.Element | null {
  if (jobs.length === 0) return null;
  return (
    <ul class="list" aria-label="Print jobs" aria-live="polite">
      {jobs.map((job) => (
        <Job key={job.id} {...{ job, onChange }} />
      ))}
    </ul>
  );
}
