import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { EXPORTS, MAX_ROSTER_BYTES, type RosterOutcome } from "../../../referee/ports/campaign-files.ts";
import { itemName } from "../../../rules/aftermath/catalogue.ts";
import type { AftermathCharacter } from "../../../rules/aftermath/views.ts";
import { counted, listed } from "../../../rules/words.ts";
import { Dialog, openDialog } from "../../parts/dialog.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Callout, Loaded, Page, Section } from "../../parts/page.tsx";
import { joined } from "../../parts/people.ts";
import { Meter } from "../../parts/status.tsx";
import { type Failure, request } from "../../shell/api.ts";
import { attempt } from "../../shell/commands.tsx";
import { state } from "../../shell/live.ts";
import { notify } from "../../shell/notices.tsx";
import { navigate } from "../../shell/router.tsx";
import { StandingBadge, standingOf } from "./character-row.tsx";
import { Downloads } from "./downloads.tsx";
import { skillsText } from "./words.ts";

const TIMEOUT_MS = 600_000;
const TEMPLATE = `data:text/csv;charset=utf-8,${encodeURIComponent("\uFEFFName,Player,Hits,Medical,Weapon Repair,Armour Repair,Gear\r\n")}`;

function Preview({ added, already, warnings }: RosterOutcome<AftermathCharacter>): JSX.Element {
  const { catalogue } = state.value.aftermath;
  return (
    <>
      <p>{added.length > 0 ? "Nothing has been added yet. Check that this is right." : "There is nobody new in it."}</p>
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
      {already.length > 0 && <Callout tone="info">Already in the campaign, and left alone: {listed(already)}.</Callout>}
      {added.length > 0 && (
        <ul class="list">
          {added.map((one) => (
            <li key={one.name} class="item">
              <span class="grow">
                <strong>{one.name}</strong> <Meter icon="heart" label="hits" value={one.hits} of={one.maxHits} />
                <small>
                  {joined(
                    one.player,
                    skillsText(one),
                    one.gear.map(({ item }) => itemName(catalogue, item)).join(", "),
                  )}
                </small>
              </span>
              {standingOf(one) !== "fit" && <StandingBadge standing={standingOf(one)} />}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function ImportDialog({ name, bytes, onClose }: { name: string; bytes: Blob; onClose(): void }): JSX.Element {
  const path = `/api/roster?file=${encodeURIComponent(name)}`;
  const [answer, setAnswer] = useState<{ data?: RosterOutcome<AftermathCharacter>; failure?: Failure }>({});
  // Asked once. A query would send the whole file again at each change to the campaign.
  const reload = (): void =>
    void request<RosterOutcome<AftermathCharacter>>(`${path}&preview=true`, {
      body: bytes,
      timeoutMs: TIMEOUT_MS,
    }).then(
      (data) => setAnswer({ data }),
      (failure: Failure) => setAnswer({ failure }),
    );
  useEffect(reload, []);
  const preview = { ...answer, reload };
  const count = preview.data?.added.length ?? 0;
  async function add(): Promise<void> {
    const outcome = await attempt(
      request<RosterOutcome<AftermathCharacter>>(path, { body: bytes, timeoutMs: TIMEOUT_MS }),
    );
    if (!outcome) return;
    onClose();
    notify({ tone: "done", text: `Added ${counted(outcome.added.length, "character")}` });
    navigate("/campaign");
  }
  const foot =
    count > 0
      ? { action: `Add ${counted(count, "character")}`, onSubmit: add }
      : { action: "Back", onSubmit: onClose, others: false };
  return (
    <Dialog title={`Import ${name}`} onClose={onClose} {...foot}>
      <Loaded query={preview}>{(outcome) => <Preview {...outcome} />}</Loaded>
    </Dialog>
  );
}

async function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> {
  const file = input.files?.[0];
  if (!file) return;
  if (file.size > MAX_ROSTER_BYTES) {
    notify({ tone: "failed", text: `${file.name} is larger than ${MAX_ROSTER_BYTES >> 20} MB, which is the most.` });
  } else {
    // A copy, so that what is added is what was previewed, even if the file is saved again meanwhile.
    const copy = await attempt(file.arrayBuffer());
    if (copy) openDialog((close) => <ImportDialog name={file.name} bytes={new Blob([copy])} onClose={close} />);
  }
  // Otherwise the same file, once put right, could not be chosen again.
  input.value = "";
}

export function Files(): JSX.Element {
  return (
    <Page title="Files">
      <Section title="Import a roster">
        <div class="card stack">
          <p>
            Save your spreadsheet as <strong class="unbroken">CSV UTF-8</strong>, with a row for each character. You see
            who would be added before anything changes.
          </p>
          <small>
            Its headings may be Name, Player, Hits, Medical, Weapon Repair, Armour Repair and Gear. Only Name is needed.
            Put commas between the items in Gear.
          </small>
          <div class="row fill">
            <label class="button primary file-choice">
              <Icon name="upload" />
              Choose a file
              <input type="file" accept=".csv,.tsv,.txt,.json,text/csv" onChange={choose} />
            </label>
            <a class="button" href={TEMPLATE} download="roster.csv">
              Blank roster
            </a>
          </div>
        </div>
      </Section>
      <Downloads offered={EXPORTS} />
    </Page>
  );
}
