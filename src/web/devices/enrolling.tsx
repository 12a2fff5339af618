import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DevicesView } from "../../http/device-routes.ts";
import type { DeviceService, HelmetKind } from "../../referee/ports/devices.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Select } from "../parts/field.tsx";
import { Callout } from "../parts/page.tsx";
import { request } from "../shell/api.ts";
import { attempt } from "../shell/commands.tsx";
import { helmets } from "../shell/live.ts";

type Login = ReturnType<DeviceService["enrol"]>;

export const outOfRangeHint = ({ resends }: HelmetKind): string =>
  resends ? "A hit taken out of range arrives later." : "A hit taken out of range is lost.";

interface Props {
  view: DevicesView;
  id: string;
  kind?: string;
  onChange(): void;
  onClose(): void;
}

export function Enrolling({ view, onChange, onClose, ...first }: Props): JSX.Element {
  const [typed, setTyped] = useState(first.id);
  const [chosen, setChosen] = useState(first.kind);
  const [login, setLogin] = useState<Login>();
  const kind = (view.kinds.find((one) => one.kind === chosen) ?? view.kinds[0]) as HelmetKind;
  const id = typed.trim();

  async function enrol(): Promise<void> {
    setLogin(await attempt(request<Login>("/api/helmets", { body: { id, kind: kind.kind } }), `${id} is enrolled`));
    onChange();
  }

  if (login) {
    return (
      <Dialog title={`Set up ${id}`} action="Done" others={false} onSubmit={onClose} onClose={onClose}>
        {kind.transports.includes("mqtt") ? (
          <Settings {...{ login, kind }} broker={view.broker} />
        ) : (
          <p>It needs no login. Name its serial port in the config file, with this id and kind.</p>
        )}
      </Dialog>
    );
  }
  const replaces = view.enrolled.some((one) => one.id === id && !one.revoked);
  const wearer = helmets.value.find((one) => one.id === id)?.wearer;
  return (
    <Dialog
      title="Enrol a helmet"
      action={replaces ? "Replace its login" : "Enrol"}
      danger={replaces}
      onSubmit={enrol}
      onClose={onClose}
    >
      <Select
        label="Kind"
        hint={outOfRangeHint(kind)}
        options={view.kinds.map(({ kind: value, title: label }) => ({ value, label }))}
        value={kind.kind}
        onChange={setChosen}
      />
      <Field
        label="Helmet's id"
        hint={`It is ${kind.ids}.`}
        most={64}
        required
        autoFocus={!first.id}
        value={typed}
        onChange={setTyped}
      />
      {replaces && (
        <Callout tone="warning">
          {id} has a login already. A new one cuts it off until the new password is in the helmet.
          {wearer && ` ${wearer} is wearing it.`}
        </Callout>
      )}
    </Dialog>
  );
}

function Settings({
  login,
  kind,
  broker,
}: {
  login: Login;
  kind: HelmetKind;
  broker: DevicesView["broker"];
}): JSX.Element {
  const own = (topics: string[]): string => topics.map((topic) => topic.replace("+", login.username)).join("\n");
  const settings = {
    Broker: broker.host,
    Port: `${broker.port}${broker.tls ? " (TLS)" : ""}`,
    Username: login.username,
    Password: login.password,
    "Publishes to": own(kind.publishes),
    "May subscribe to": own(kind.subscribes),
  };
  // What this device knew when the login was made is about the old one.
  const [stale] = useState(helmets.value);
  const heard = helmets.value !== stale && helmets.value.some(({ id, silent }) => id === login.username && !silent);
  return (
    <>
      <Callout tone="warning">Put these into the helmet now. The password is never shown again.</Callout>
      <dl class="list helmet-settings">
        {Object.entries(settings).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <code>{value}</code>
            </dd>
          </div>
        ))}
      </dl>
      {broker.outside && (
        <Callout tone="info">
          <p>
            The broker is another program, and must be given this login. For Mosquitto, run{" "}
            <code>aftermath mosquitto</code> again and reload it.
          </p>
        </Callout>
      )}
      <p role="status" class="muted">
        {heard ? `${login.username} has been heard.` : `Listening for ${login.username}…`}
      </p>
    </>
  );
}
