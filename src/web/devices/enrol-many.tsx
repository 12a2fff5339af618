import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DevicesView } from "../../http/device-routes.ts";
import type { Enrolled } from "../../http/enrolment-routes.ts";
import { counted } from "../../rules/words.ts";
import { Button } from "../parts/button.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Select } from "../parts/field.tsx";
import { Callout } from "../parts/page.tsx";
import { someOf } from "../parts/people.ts";
import { CUPS_TIMEOUT, usePrinting } from "../printouts/printing.ts";
import { downloadFrom, request } from "../shell/api.ts";
import { attempt } from "../shell/commands.tsx";

function Sheet({ enrolled, already }: Enrolled): JSX.Element {
  const printer = usePrinting().data?.printer;
  const print = (): Promise<unknown> =>
    attempt(request("/api/enrolments/print", { method: "POST", ...CUPS_TIMEOUT }), "On its way to the printer");
  return (
    <>
      {enrolled.length > 0 && (
        <>
          <Callout tone="warning">
            Their keys and passwords are on one sheet. Print or save it now: the Pi forgets it within the hour.
          </Callout>
          <div class="row">
            {printer && (
              <Button kind="primary" icon="printer" onClick={print}>
                Print the sheet
              </Button>
            )}
            <Button icon="download" onClick={() => attempt(downloadFrom("/api/enrolments/sheet.pdf"))}>
              Download the sheet
            </Button>
          </div>
        </>
      )}
      {already.length > 0 && <p>Enrolled before, and left alone: {someOf(already)}.</p>}
    </>
  );
}

export function EnrolMany({
  view,
  onChange,
  onClose,
}: {
  view: DevicesView;
  onChange(): void;
  onClose(): void;
}): JSX.Element {
  const [kind, setKind] = useState(view.radioChannels.length > 0 ? "radio" : "native");
  const [first, setFirst] = useState("h01");
  const [last, setLast] = useState("h40");
  const [done, setDone] = useState<Enrolled>();
  const kinds = view.kinds.filter(({ signs, transports }) => signs || transports.includes("mqtt"));
  async function enrol(): Promise<void> {
    setDone(await attempt(request<Enrolled>("/api/enrolments", { body: { first, last, kind } })));
    onChange();
  }
  if (done) {
    return (
      <Dialog
        title={`${counted(done.enrolled.length, "helmet")} enrolled`}
        action="Done"
        others={false}
        onSubmit={onClose}
        onClose={onClose}
      >
        <Sheet {...done} />
      </Dialog>
    );
  }
  return (
    <Dialog title="Enrol several helmets" action="Enrol them" onSubmit={enrol} onClose={onClose}>
      <Select
        label="Kind"
        options={kinds.map(({ kind: value, title: label }) => ({ value, label }))}
        value={kind}
        onChange={setKind}
      />
      <Field label="First id" required most={64} value={first} onChange={setFirst} />
      <Field label="Last id" required most={64} value={last} onChange={setLast} />
    </Dialog>
  );
}
