import { batch, computed, signal } from "@preact/signals";
import type { CredentialView } from "../../http/credentials.ts";
import type { CampView } from "../../referee/views/camp.ts";
import type { HelmetView } from "../../referee/views/helmets.ts";
import type { LiveEvents } from "../../referee/views/live.ts";
import type { MissionView } from "../../referee/views/mission.ts";
import type { State, Trouble } from "../../referee/views/state.ts";
import type { Role } from "../../rules/command.ts";
import type { CharacterView } from "../../rules/game.ts";
import { request } from "./api.ts";
import { adjustClock, setClock, setClockBehind, showClock } from "./clock.ts";

/** The daemon speaks every second. A locked phone's connection dies without an error, so only silence shows it. */
const SILENCE_MS = 3500;
const RECONNECT_MS = 1000;
const LOOK_MS = 250;

/** The campaign as last told. Its mission, helmets and troubles change too often to be kept here: see below. */
export type Campaign = Omit<State, "mission" | "helmets" | "troubles" | "camp">;

const told = signal<Campaign>();

export const me = signal<CredentialView>();
export const mission = signal<MissionView | null>(null);
export const helmets = signal<HelmetView[]>([]);
export const troubles = signal<Trouble[]>([]);
export const camp = signal<CampView>();
/** Counts the times that the whole state was told: at each connection, and each change to the campaign. */
export const revision = signal(0);
/** The time of day at which the daemon was last heard, while it is lost. */
export const lostSince = signal<number>();

/** No screen is drawn before this is true. */
export const ready = computed(
  () => me.value !== undefined && (me.value.role === "display" ? camp : told).value !== undefined,
);

/** Every game's characters, rules and records. A display has none. */
export const state = computed(() => told.value as Campaign);

export function may(role: Role): boolean {
  const mine = me.value?.role;
  return mine === "referee" || mine === role || role === "display";
}

/** Each game keeps its characters under `characters`, at the top or in its own part of the state. */
function withCharacter<Part extends object>(part: Part, character: CharacterView): Part {
  if (!("characters" in part) || !Array.isArray(part.characters)) return part;
  const place = part.characters.findIndex(({ id, game }) => id === character.id && game === character.game);
  if (place < 0) return part;
  return { ...part, characters: part.characters.map((one, index) => (index === place ? character : one)) };
}

const HANDLERS: { [Name in keyof LiveEvents]: (data: LiveEvents[Name]) => void } = {
  state({ mission: latest, helmets: heard, troubles: wrong, camp: fallen, ...campaign }) {
    [told.value, mission.value, helmets.value, troubles.value, camp.value] = [campaign, latest, heard, wrong, fallen];
    setClock(latest?.clock ?? 0, latest?.phase === "running");
    setClockBehind(latest?.outage?.asking === true);
    revision.value++;
  },
  character(character) {
    const campaign = withCharacter(state.value, character);
    const own = campaign[character.game as keyof Campaign];
    told.value = own ? { ...campaign, [character.game]: withCharacter(own, character) } : campaign;
  },
  participant(changed) {
    if (!mission.value) return;
    const participants = mission.value.participants.map((one) => (one.name === changed.name ? changed : one));
    mission.value = { ...mission.value, participants };
  },
  mission(news) {
    // JSON leaves out an outage that is over.
    if (mission.value) mission.value = { ...mission.value, outage: undefined, ...news };
    adjustClock(news.clock);
    setClockBehind(news.outage?.asking === true);
  },
  pulse(pulse) {
    helmets.value = pulse.helmets;
    if (JSON.stringify(pulse.troubles) !== JSON.stringify(troubles.value)) troubles.value = pulse.troubles;
    adjustClock(pulse.clock ?? 0);
  },
  camp(view) {
    camp.value = view;
  },
};

/** Keeps the signals above true to the daemon, for as long as the page is open. */
export function connect(): void {
  let source: EventSource;
  let [heardAt, openedAt] = [Date.now(), 0];

  function open(): void {
    openedAt = Date.now();
    // A stream cannot tell a revoked device from a dead daemon. This can, and it tells the Pi the time as well.
    request<CredentialView>("/api/me").then(
      (credential) => {
        me.value = credential;
      },
      () => me.value ?? lose(),
    );
    source = new EventSource("/api/live");
    source.onerror = lose;
    for (const [name, handle] of Object.entries(HANDLERS)) {
      source.addEventListener(name, ({ data }) =>
        batch(() => {
          heardAt = Date.now();
          lostSince.value = undefined;
          handle(JSON.parse(data) as never);
        }),
      );
    }
  }

  function lose(): void {
    source.close();
    lostSince.value = heardAt;
  }

  function look(): void {
    const waited = Math.abs(Date.now() - Math.max(heardAt, openedAt));
    // On a weak signal a new stream needs longer to bring the whole state than an open one to bring a pulse.
    if (waited > (lostSince.value === undefined ? SILENCE_MS : 3 * SILENCE_MS)) lose();
    if (source.readyState === EventSource.CLOSED && waited > RECONNECT_MS) open();
    if (lostSince.value === undefined) showClock();
  }

  open();
  setInterval(look, LOOK_MS);
  document.addEventListener("visibilitychange", look);
}
