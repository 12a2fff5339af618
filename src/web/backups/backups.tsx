import type { JSX } from "preact";
import type { BackupsView, BackupView } from "../../referee/ports/backups.ts";
import { dayAndTimeText } from "../../rules/dates.ts";
import { Button } from "../parts/button.tsx";
import { openDialog } from "../parts/dialog.tsx";
import { FileChoice } from "../parts/file-choice.tsx";
import { Icon } from "../parts/icon.tsx";
import { Callout, Empty, Loaded, Page, Section } from "../parts/page.tsx";
import { Badge } from "../parts/status.tsx";
import { request } from "../shell/api.ts";
import { attempt } from "../shell/attempt.ts";
import { camp } from "../shell/live.ts";
import { useQuery } from "../shell/query.ts";
import { OnlyCopy } from "./only-copy.tsx";
import { offerToReplaceBackups } from "./replace.tsx";
import { RestoreDialog } from "./restore.tsx";
import { SLOW, sizeText, titleOf } from "./words.ts";

export function Backups(): JSX.Element {
  const query = useQuery<BackupsView>("/api/backups", { everyMs: 4000 });
  // The banner then says so, and the list marks which backups are sound.
  const isDamaged = camp.value?.notLive;

  async function backUp(): Promise<void> {
    await attempt(request("/api/backups", { method: "POST", ...SLOW }), "Backed up and checked");
    query.reload();
  }
  const upload = (file: File): void =>
    openDialog((close) => <RestoreDialog title="Restore this file?" source={file} onClose={close} />);

  return (
    <Page
      title="Backups"
      lead="The whole club is copied and checked before and after each mission: characters, missions, house rules and gear."
    >
      <div class="row fill">
        {!isDamaged && (
          <Button kind="primary" icon="disk" onClick={backUp}>
            Back up now
          </Button>
        )}
        <FileChoice onChoose={upload}>Restore a file</FileChoice>
      </div>
      <Loaded query={query}>
        {({ backups, others, keep, secondFolder, live, anyForgotten, problems }) => (
          <>
            {(isDamaged ? [] : problems).map((problem) => (
              <Callout key={problem} tone="bad">
                <p>{problem}</p>
              </Callout>
            ))}
            {secondFolder === undefined && <OnlyCopy />}
            {live && (
              <Callout tone={live === "current" ? "good" : "warning"} icon="disk">
                {live === "current"
                  ? "The stick has the game as it is now, to within 5 seconds."
                  : "The game is being copied to the stick. Leave it in."}
              </Callout>
            )}
            <Section title="On the Pi" count={backups.length}>
              {backups.length === 0 && (
                <Empty icon="disk" title="No backup yet">
                  <p>The first is made when a mission starts.</p>
                </Empty>
              )}
              <Rows backups={backups} hasStick={secondFolder !== undefined} />
              <p class="muted">
                It keeps those of the last {keep} missions, and the last {keep} made by hand.
              </p>
              {anyForgotten && <Button onClick={offerToReplaceBackups}>Remove forgotten players from backups</Button>}
            </Section>
            {(["stick", "replaced"] as const)
              .map((place) => others.filter((one) => one.place === place))
              .filter(({ length }) => length > 0)
              .map((some) => (
                <Section
                  key={some[0]?.place}
                  title={some[0]?.place === "stick" ? "Only on the stick" : "To undo a restore"}
                  count={some.length}
                >
                  <Rows backups={some} />
                </Section>
              ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Rows({ backups, hasStick }: { backups: BackupView[]; hasStick?: boolean }): JSX.Element | null {
  if (backups.length === 0) return null;
  return (
    <ul class="list">
      {backups.map((backup) => (
        <Row key={backup.name} {...{ backup, hasStick }} />
      ))}
    </ul>
  );
}

function Row({ backup, hasStick }: { backup: BackupView; hasStick?: boolean }): JSX.Element {
  const { name, number, date, bytes, secret, damaged, unchecked, copied, place } = backup;
  const restore = (): void =>
    openDialog((close) => <RestoreDialog title={titleOf(backup)} source={{ name, place }} onClose={close} />);
  return (
    <li class="item">
      <span class="grow">
        <strong>{titleOf(backup)}</strong>
        <small>
          {date && `No. ${number}, ${dayAndTimeText(date)}, `}
          {sizeText(bytes)}
          {unchecked && ". Being checked…"}
        </small>
        {secret && (
          <small>It holds the order of the deck in use, so it stays on the Pi until the mission closes.</small>
        )}
        {secret && <Badge icon="cards">Sealed</Badge>}
        {hasStick && !secret && !damaged && (
          <Badge tone={copied ? "good" : "warning"} icon={copied ? "check" : "warning"}>
            {copied ? "On the stick" : "Not on the stick"}
          </Badge>
        )}
      </span>
      {damaged ? (
        <Badge tone="bad" icon="warning">
          Damaged
        </Badge>
      ) : (
        <Button
          label={`Restore ${number === 0 ? "that game" : `${place === "replaced" ? "what was replaced by" : "backup"} ${number}`}`}
          onClick={restore}
        >
          Restore
        </Button>
      )}
      {!damaged && !secret && !place && (
        <a
          class="button bare"
          href={`/api/backups/${name}`}
          download
          aria-label={`Download backup ${number}`}
          title="Download"
        >
          <Icon name="download" />
        </a>
      )}
    </li>
  );
}
