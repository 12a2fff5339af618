import "./pairing.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CredentialView } from "../../http/credentials.ts";
import { Button, useOnce } from "../parts/button.tsx";
import { Field } from "../parts/field.tsx";
import { Icon } from "../parts/icon.tsx";
import { Callout, Page } from "../parts/page.tsx";
import { type Failure, request } from "../shell/api.ts";

const codeInLink = (): string => location.hash.slice(1);

/** The only screen that an unpaired device can see. */
export function Pair(): JSX.Element {
  const [code, setCode] = useState(codeInLink);
  const [name, setName] = useState("");
  const [failure, setFailure] = useState<Failure>();
  const [run, busy] = useOnce();
  useEffect(() => addEventListener("hashchange", () => setCode(codeInLink())), []);

  async function pair(): Promise<void> {
    try {
      const { role } = await request<CredentialView>("/api/pair", { body: { code, name: name.trim() || undefined } });
      location.replace(role === "display" ? "/camp" : "/");
    } catch (error) {
      setFailure(error as Failure);
    }
  }

  const submit = (event: Event): void => {
    event.preventDefault();
    void run(pair);
  };
  return (
    <main class="pair">
      <p class="pair-brand">
        <Icon name="target" />
        Aftermath Referee
      </p>
      <Page title="Pair this device" lead="You do this once. The device then stays paired.">
        <form class="card stack" onSubmit={submit}>
          <Field
            label="Code"
            hint="A referee makes one under More, then Pairing. The very first is in the terminal of the Pi."
            placeholder="XXXXX-XXXXX"
            value={code}
            onChange={setCode}
            most={64}
            required
            autoFocus={!code}
          />
          <Field
            label="Your name"
            hint="It goes on the record beside what you do. For a display, say where it hangs."
            value={name}
            onChange={setName}
            most={64}
            autoFocus={Boolean(code)}
          />
          {failure && (
            <Callout tone="bad">
              <p role="alert">{failure.message}</p>
            </Callout>
          )}
          <Button submit big kind="primary" busy={busy}>
            Pair
          </Button>
        </form>
      </Page>
    </main>
  );
}
