import type { JSX } from "preact";
import type { BackupsView, BackupView } from "../../referee/ports/backups.ts";
import { Button } from "../parts/button.tsx";
import { Icon } from "../parts/icon.tsx";
import { Callout, Empty, Loaded, Page, Section } from "../parts/page.tsx";
import { Badge } from "../parts/status.tsx";
import { request } from "../shell/api.ts";
import { attempt } from "../shell/commands.tsx";
import { useQuery } from "../shell/query.ts";

/** Long enough to back up a large campaign on a slow SD card. */
const TIMEOUT_MS = 5 * 60_000;

function titleOf({ reason, mission }: BackupView): string {
  if (reason === "mission") return `After ${mission ?? "a mission"}`;
  return reason === "manual" ? "Made by hand" : "Before an upgrade";
}

const sizeText = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)}\u00a0kB` : `${(bytes / 1e6).toFixed(1)}\u00a0MB`;

export function Backups(): JSX.Element {
  const query = useQuery<BackupsView>("/api/backups", { everyMs: 4000 });

  async function backUp(): Promise<void> {
    await attempt(request("/api/backups", { method: "POST", timeoutMs: TIMEOUT_MS }), "Backed up and checked");
    query.reload();
  }

  return (
    <Page
      title="Backups"
      lead="The whole campaign is copied and checked after each mission. Download the newest before you go home."
      actions={
        <Button kind="primary" icon="disk" onClick={backUp}>
          Back up now
        </Button>
      }
    >
      <Loaded query={query}>
        {({ backups, keep, secondFolder, problems }) => (
          <>
            {problems.map((problem) => (
              <Callout key={problem} tone="bad">
                <p>{problem}</p>
              </Callout>
            ))}
            <Section title="On the Pi" count={backups.length}>
              {backups.length === 0 ? (
                <Empty icon="disk" title="No backup yet">
                  <p>The first is made when a mission closes.</p>
                </Empty>
              ) : (
                <ul class="list">
                  {backups.map((backup) => (
                    <Row key={backup.name} backup={backup} hasStick={secondFolder !== undefined} />
                  ))}
                </ul>
              )}
              <p class="muted">
                It keeps those of the last {keep} missions, and the last {keep} made by hand.{" "}
                {secondFolder === undefined
                  ? "They share the Pi's card with the campaign. To have them copied to a USB stick, set backups.secondFolder in the config."
                  : `They are copied to the stick at ${secondFolder}.`}
              </p>
            </Section>
            <Section title="To go back to one">
              <p>
                Stop the daemon, and run <code>aftermath restore FILE</code> on the Pi. It checks the file first, and
                keeps what it replaces.
              </p>
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Row({ backup, hasStick }: { backup: BackupView; hasStick: boolean }): JSX.Element {
  const { name, number, date, bytes, secret, damaged, copied } = backup;
  return (
    <li class="item">
      <span class="grow">
        <strong>{titleOf(backup)}</strong>
        <small>
          No. {number}, {date.replace("T", " ")}, {sizeText(bytes)}
        </small>
        {secret && (
          <small>It holds the order of the deck in use, so it stays on the Pi until the mission closes.</small>
        )}
        {hasStick && !secret && !damaged && (
          <Badge tone={copied ? "good" : "warning"} icon={copied ? "check" : "warning"}>
            {copied ? "On the stick" : "Not on the stick"}
          </Badge>
        )}
      </span>
      {damaged && (
        <Badge tone="bad" icon="warning">
          Damaged
        </Badge>
      )}
      {secret && <Badge icon="cards">Sealed</Badge>}
      {!damaged && !secret && (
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
