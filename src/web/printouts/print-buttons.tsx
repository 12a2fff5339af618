import type { JSX } from "preact";
import type { PrintingView, PrintJob, PrintOrder } from "../../referee/ports/printing.ts";
import { dayAndTimeText } from "../../rules/dates.ts";
import { Button } from "../parts/button.tsx";
import { ask } from "../parts/dialog.tsx";
import { request } from "../shell/api.ts";
import { attempt } from "../shell/attempt.ts";
import type { Query } from "../shell/query.ts";
import { Jobs } from "./jobs.tsx";
import { CUPS_TIMEOUT, download, usePrinting } from "./printing.ts";

interface Props extends PrintOrder {
  /** What it is, to follow "Print" and "Download": "the report and slips". */
  name: string;
}

function jobFor(order: PrintOrder, view?: PrintingView): PrintJob | undefined {
  const { what, character, mission, game, paper = view?.paper } = order;
  return view?.jobs.find(
    ({ printout: sent }) =>
      sent.what === what &&
      sent.character === character &&
      sent.paper === paper &&
      (mission ?? sent.mission) === sent.mission &&
      (game ?? sent.game) === sent.game,
  );
}

/** Prints or downloads one printout. `printing` is for a screen that shows several, and asks the daemon once. */
export function Buttons({ name, printing, ...order }: Props & { printing: Query<PrintingView> }): JSX.Element {
  async function send(): Promise<void> {
    const last = jobFor(order, printing.data);
    if (last?.state === "printed") {
      const body = `${last.title} was printed on ${dayAndTimeText(last.date)}.`;
      if (!(await ask({ title: "Print another copy?", body, action: "Print another copy" }))) return;
    }
    await attempt(request("/api/print/jobs", { body: order, ...CUPS_TIMEOUT }), "On its way to the printer");
    printing.reload();
  }

  return (
    <div class="row">
      {printing.data?.printer && (
        <Button kind="primary" icon="printer" label={`Print ${name}`} onClick={send}>
          Print
        </Button>
      )}
      <Button icon="download" label={`Download ${name}`} onClick={() => attempt(download(order))}>
        Download
      </Button>
    </div>
  );
}

/** For any screen: `<PrintButtons what="sheets" character="Mara" name="Mara's sheet" />`. It shows how the job fares. */
export function PrintButtons(props: Props): JSX.Element {
  const printing = usePrinting();
  const job = jobFor(props, printing.data);
  return (
    <div class="stack">
      <Buttons {...props} printing={printing} />
      {job && job.state !== "cancelled" && <Jobs jobs={[job]} onChange={printing.reload} />}
    </div>
  );
}
