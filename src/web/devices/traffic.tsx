import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TrafficLine } from "../../referee/ports/devices.ts";
import { Button } from "../parts/button.tsx";
import { Field, Switch } from "../parts/field.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, Page } from "../parts/page.tsx";
import { Badge } from "../parts/status.tsx";
import { request } from "../shell/api.ts";
import { Link } from "../shell/router.tsx";
import { linkTitle } from "./words.ts";

const KEPT = 500;
const SHOWN = 200;
const EVERY_MS = 500;

/** The latest lines, newest first. Only new lines are fetched, because the helmets share this Wi-Fi. */
function useTraffic(paused: boolean): [TrafficLine[], () => void] {
  const [lines, setLines] = useState<TrafficLine[]>([]);
  const [seen] = useState({ no: 0 });
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = !paused;
    async function fetchNew(): Promise<void> {
      // Failures are ignored here: `LostBanner` already shows a lost connection.
      const fresh = await request<TrafficLine[]>(`/api/traffic?after=${seen.no}`).catch(() => []);
      if (!wanted) return;
      const [first, last] = [fresh[0], fresh.at(-1)];
      if (first && last) {
        const restarted = first.no <= seen.no;
        seen.no = last.no;
        setLines((old) => [...[...fresh].reverse(), ...(restarted ? [] : old)].slice(0, KEPT));
      }
      timer = setTimeout(fetchNew, EVERY_MS);
    }
    if (wanted) void fetchNew();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [paused]);
  return [lines, () => setLines([])];
}

export function Traffic(): JSX.Element {
  const [paused, setPaused] = useState(false);
  const [filter, setFilter] = useState("");
  const [droppedOnly, setDroppedOnly] = useState(false);
  const [lines, clear] = useTraffic(paused);
  const words = filter.toLowerCase().split(/\s+/);
  const found = lines.filter(({ link, text, error = "" }) => {
    const all = `${linkTitle(link)} ${text} ${error}`.toLowerCase();
    return (error || !droppedOnly) && words.every((word) => all.includes(word));
  });
  return (
    <Page
      title="Raw traffic"
      actions={
        <Link to="/devices" class="button">
          <Icon name="back" />
          Devices
        </Link>
      }
    >
      <div class="stack tight">
        <Field label="Filter" placeholder="h07 hit" search value={filter} onChange={setFilter} />
        <div class="row">
          <div class="grow">
            <Switch label="Dropped only" value={droppedOnly} onChange={setDroppedOnly} />
          </div>
          <Button
            kind={paused ? "primary" : undefined}
            icon={paused ? "play" : "pause"}
            onClick={() => setPaused(!paused)}
          >
            {paused ? "Go on" : "Pause"}
          </Button>
          <Button icon="trash" label="Clear" onClick={clear} />
        </div>
        <small role="status">{paused ? "Paused. Hits still count." : "Newest first."}</small>
      </div>
      {found.length === 0 ? (
        <Empty icon="signal" title={lines.length > 0 ? "No line fits the filter." : "Nothing has been heard yet."}>
          {lines.length === 0 && "Switch a helmet on, or shoot one."}
        </Empty>
      ) : (
        <ol class="list traffic" aria-label="Lines">
          {found.slice(0, SHOWN).map(({ no, link, direction, text, error }) => (
            <li key={no} class={error && "dropped"}>
              <small>
                {direction === "in" ? "← from" : "→ to"} {linkTitle(link)}
              </small>
              <code>{text}</code>
              {error && (
                <Badge tone="bad" icon="warning">
                  Dropped: {error}
                </Badge>
              )}
            </li>
          ))}
        </ol>
      )}
      {found.length > SHOWN && <small>The filter reaches {found.length - SHOWN} older lines too.</small>}
    </Page>
  );
}
