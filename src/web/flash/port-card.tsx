import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FlashJob, FlashView } from "../../referee/ports/flashing.ts";
import { REGIONS } from "../../rules/radio-regions.ts";
import { Button } from "../parts/button.tsx";
import { Choices } from "../parts/choices.tsx";
import { Dialog, openDialog } from "../parts/dialog.tsx";
import { Field } from "../parts/field.tsx";
import { Callout, Detail } from "../parts/page.tsx";
import type { EquipmentProps } from "../settings/equipment-query.ts";
import { type Failure, request } from "../shell/api.ts";
import { attempt } from "../shell/attempt.ts";
import { StationDialog } from "./station-dialog.tsx";

interface PortCardProps {
  port: FlashView["ports"][number];
  flashing: FlashView;
  equipment: EquipmentProps;
  onChange(): void;
}

const isRunning = (job?: FlashJob): boolean => job !== undefined && !["done", "failed"].includes(job.step);

function progressText({ step, helmet = "a helmet" }: FlashJob): string {
  if (step === "finding") return "Looking for the Uno…";
  return step === "writing" ? `Writing ${helmet}. Leave it plugged in…` : `Listening for ${helmet}…`;
}

function ReplaceDialog(props: { id: string; onReplace(): Promise<unknown>; onClose(): void }): JSX.Element {
  const { id, onReplace, onClose } = props;
  return (
    <Dialog title={`Make this Uno ${id}?`} action="Flash" onSubmit={() => onReplace().then(onClose)} onClose={onClose}>
      <p>{id} is enrolled already. If that is another board, it will no longer be heard.</p>
    </Dialog>
  );
}

/** One thing that is plugged into the Pi, and what can be done with it. */
export function PortCard({ port: { path, helmet }, flashing, equipment, onChange }: PortCardProps): JSX.Element {
  const { job, nextId, channels } = flashing;
  const [id, setId] = useState(nextId);
  const [channel, setChannel] = useState(channels[0]);
  const own = job?.port === path ? job : undefined;
  const { region = "elsewhere" } = equipment.view.helmets;
  const post = (route: string, body: object): Promise<unknown> =>
    request(route, { body: { port: path, ...body } }).then(onChange);

  function flash(id: string, replace?: boolean): Promise<unknown> {
    const asked = post("/api/flashing", { id, replace, channel }).catch((failure: Failure) => {
      if (failure.code !== "enrolled") throw failure;
      openDialog((close) => <ReplaceDialog id={id} onReplace={() => flash(id, true)} onClose={close} />);
    });
    return attempt(asked);
  }

  return (
    <div class="card stack">
      {flashing.ports.length > 1 && <small>{path.split("/").at(-1)}</small>}
      {own && isRunning(own) ? (
        <Callout tone="info" icon="clock">
          <p role="status">{progressText(own)}</p>
        </Callout>
      ) : helmet ? (
        <>
          <Callout tone="good">
            <p role="status">
              <strong>{helmet} answers.</strong> Write that on it, and shoot it.
            </p>
            <small>For the next helmet, unplug this one and plug that one in.</small>
          </Callout>
          <Button disabled={isRunning(job)} onClick={() => flash(helmet, true)}>
            Flash {helmet} again
          </Button>
        </>
      ) : (
        <>
          {own?.problem && (
            <Callout tone="bad">
              <p role="alert">{own.problem}</p>
              <Detail text={own.detail} />
            </Callout>
          )}
          <Field label="Helmet" most={16} value={id} onChange={setId} />
          {channels.length > 1 && (
            <Choices
              label="Radio channel"
              options={channels.map((value) => ({ value, label: `${value}` }))}
              value={channel}
              onChange={setChannel}
            />
          )}
          {!REGIONS[region].hc12 && <Callout tone="warning">{REGIONS[region].words}</Callout>}
          <Button big kind="primary" disabled={isRunning(job)} onClick={() => flash(id.trim().toLowerCase())}>
            Flash
          </Button>
          <details>
            <summary>It is not a new helmet</summary>
            <div class="stack">
              <Button disabled={isRunning(job)} onClick={() => attempt(post("/api/flashing/listen", {}))}>
                Listen to a flashed helmet
              </Button>
              {REGIONS[region].hc12 && (
                <Button
                  disabled={isRunning(job)}
                  onClick={() => openDialog((close) => <StationDialog {...equipment} path={path} onClose={close} />)}
                >
                  Set up a base station
                </Button>
              )}
            </div>
          </details>
        </>
      )}
    </div>
  );
}
