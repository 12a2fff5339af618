import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DevicesView } from "../../http/device-routes.ts";
import type { EnrolledHelmet, HelmetKind } from "../../referee/ports/devices.ts";
import type { HelmetView } from "../../referee/views/helmets.ts";
import { counted } from "../../rules/words.ts";
import { agoText, helmetWarning } from "../board/helmet-health.tsx";
import { Button } from "../parts/button.tsx";
import { ask, openDialog } from "../parts/dialog.tsx";
import { Field } from "../parts/field.tsx";
import { Callout, Empty, Section } from "../parts/page.tsx";
import { matches } from "../parts/people.ts";
import { Badge } from "../parts/status.tsx";
import { request } from "../shell/api.ts";
import { attempt } from "../shell/commands.tsx";
import { helmets } from "../shell/live.ts";
import { EnrolMany } from "./enrol-many.tsx";
import { Enrolling, outOfRangeHint } from "./enrolling.tsx";

const WORTH_A_SEARCH = 8;

/** A helmet that is enrolled, or heard, or given out, or any mix of those. */
interface KnownHelmet {
  id: string;
  kind?: HelmetKind;
  enrolled?: EnrolledHelmet;
  live?: HelmetView;
}

function knownHelmets({ enrolled, kinds }: DevicesView): KnownHelmet[] {
  const logins = new Map(enrolled.map((one) => [one.id, one]));
  const heard = new Map(helmets.value.map((one) => [one.id, one]));
  return [...new Set([...logins.keys(), ...heard.keys()])]
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }))
    .map((id) => {
      const [enrolled, live] = [logins.get(id), heard.get(id)];
      return { id, enrolled, live, kind: kinds.find(({ kind }) => kind === (enrolled?.kind ?? live?.kind)) };
    });
}

export function Helmets({ view, onChange }: { view: DevicesView; onChange(): void }): JSX.Element {
  const [search, setSearch] = useState("");
  const all = knownHelmets(view);
  const found = all.filter(({ id, live }) => matches(`${id} ${live?.wearer ?? ""}`, search));
  const enrol = ({ id = "", kind }: Partial<KnownHelmet> = {}): void =>
    openDialog((close) => <Enrolling {...{ view, id, onChange }} kind={kind?.kind} onClose={close} />);

  async function revoke({ id, kind, enrolled, live }: KnownHelmet): Promise<void> {
    const worn = live?.wearer ? ` ${live.wearer} is wearing it, and their hits will stop counting.` : "";
    const body = `It is shut out at once, on every link, until it is enrolled again.${worn}`;
    if (!(await ask({ title: `Revoke ${id}?`, body, action: "Revoke", danger: true }))) return;
    // Only an enrolled helmet can be revoked, so enrol it first.
    if (!enrolled && !(await attempt(request("/api/helmets", { body: { id, kind: kind?.kind } })))) return;
    await attempt(request(`/api/helmets/${encodeURIComponent(id)}`, { method: "DELETE" }), `${id} is revoked`);
    onChange();
  }

  return (
    <Section
      title="Helmets"
      count={all.length}
      actions={
        <>
          <Button onClick={() => openDialog((close) => <EnrolMany {...{ view, onChange }} onClose={close} />)}>
            Enrol several
          </Button>
          <Button kind="primary" icon="plus" onClick={() => enrol()}>
            Enrol a helmet
          </Button>
        </>
      }
    >
      {all.length > WORTH_A_SEARCH && (
        <Field label="Find a helmet or wearer" search value={search} onChange={setSearch} />
      )}
      {all.length === 0 && (
        <Empty icon="helmet" title="No helmets yet.">
          Enrol each helmet to get its radio key or Wi-Fi login. One on a wire appears by itself once it is heard.
        </Empty>
      )}
      <ul class="grid">
        {found.map((helmet) => {
          const { id, enrolled, kind } = helmet;
          const renewal = enrolled && !enrolled.revoked && (kind?.signs ? "New key" : "New login");
          return (
            <li key={id} class="card stack device" aria-label={id}>
              <Facts {...helmet} />
              <div class="row">
                {(enrolled?.revoked || kind?.signs || kind?.transports.includes("mqtt") !== false) && (
                  <Button label={renewal ? `${renewal} for ${id}` : `Enrol ${id}`} onClick={() => enrol(helmet)}>
                    {renewal || "Enrol"}
                  </Button>
                )}
                {kind && !enrolled?.revoked && (
                  <Button label={`Revoke ${id}`} onClick={() => revoke(helmet)}>
                    Revoke
                  </Button>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

function Presence({ enrolled, live }: KnownHelmet): JSX.Element {
  if (enrolled?.revoked || live?.revoked)
    return (
      <Badge tone="dark" icon="close">
        Revoked
      </Badge>
    );
  if (live?.twin)
    return (
      <Badge tone="bad" icon="helmet">
        Two helmets
      </Badge>
    );
  if (live?.unarmed)
    return (
      <Badge tone="bad" icon="warning">
        Not armed
      </Badge>
    );
  if (live?.heard === undefined) return <Badge icon="no-signal">Not heard</Badge>;
  if (live.silent)
    return (
      <Badge tone="bad" icon="no-signal">
        {live.heard ? `Silent for ${agoText(live.heard)}` : "Silent"}
      </Badge>
    );
  return (
    <Badge tone="good" icon="check">
      Heard {live.heard ? `${agoText(live.heard)} ago` : "just now"}
    </Badge>
  );
}

function Facts(helmet: KnownHelmet): JSX.Element {
  const { id, kind, live } = helmet;
  const { wearer, battery, lowBattery, rssi, backlog = 0, reboots = 0 } = live ?? {};
  const warning = live && (live.twin || live.unarmed || wearer) && helmetWarning(live);
  return (
    <div class="grow stack tight">
      <div class="row">
        <h3 class="grow">{id}</h3>
        <Presence {...helmet} />
      </div>
      <small>{[kind?.title, wearer && `worn by ${wearer}`].filter(Boolean).join(", ")}</small>
      {warning && <Callout tone="bad">{warning}</Callout>}
      {live?.heard !== undefined && !live.revoked && (
        <div class="row">
          {battery !== undefined && (
            <Badge tone={lowBattery ? "bad" : undefined} icon="battery">
              {lowBattery ? "Low battery" : "Battery"} {battery}%
            </Badge>
          )}
          {rssi !== undefined && <Badge icon="signal">{rssi} dBm</Badge>}
          {kind?.resends && (
            <Badge tone={backlog > 0 ? "warning" : undefined} icon="clock">
              {backlog > 0 ? `${counted(backlog, "event")} on the way` : "No backlog"}
            </Badge>
          )}
          {reboots > 0 && (
            <Badge tone="warning" icon="undo">
              {counted(reboots, "restart")}
            </Badge>
          )}
        </div>
      )}
      {kind && <small>{outOfRangeHint(kind)}</small>}
    </div>
  );
}
