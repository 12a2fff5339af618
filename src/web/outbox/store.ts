// The outbox is in localStorage, one key for each action, so that it outlasts the page and every tab shares it.
import { computed, signal } from "@preact/signals";
import { type Action, isWaiting, wasInPlay } from "./action.ts";
import { JUMP_MS, steadyNow } from "./steady-clock.ts";

const PREFIX = "outbox ";

/** What a full storage would not take. It lasts only as long as this page. */
const unsaved = new Map<string, Action>();
/** Each action's tap on this page's steady clock, and the time of day from which that was worked out. */
const taps = new Map<string, { tapped: number; steady: number }>();

function read(id: string): Action | undefined {
  try {
    return unsaved.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
  } catch {
    return undefined;
  }
}

function readAll(): Action[] {
  const stored = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  const ids = new Set([...stored, ...unsaved.keys()]);
  return [...ids].flatMap((id) => read(id) ?? []).sort((one, other) => one.place - other.place);
}

/** In the order of their taps. */
export const actions = signal(readAll());
export const waiting = computed(() => actions.value.filter(isWaiting));

/** What the daemon is told, so that the first card can wait for it. */
export const waitingFromPlay = computed(
  () =>
    actions.value.filter((one) => !one.answer && !one.refusal && wasInPlay(one) && one.command.type !== "mission.end")
      .length,
);

export function refresh(): void {
  const latest = readAll();
  if (JSON.stringify(latest) !== JSON.stringify(actions.peek())) actions.value = latest;
}

export function put(action: Action): void {
  try {
    localStorage.setItem(PREFIX + action.id, JSON.stringify(action));
    unsaved.delete(action.id);
  } catch {
    unsaved.set(action.id, action);
  }
  ageOf(action);
  refresh();
}

/** Does nothing if the action has been answered, dropped or reworded meanwhile, perhaps by another tab. */
export function update({ id, command }: Action, changes: Partial<Action>): void {
  const stored = read(id);
  if (stored && !stored.answer && JSON.stringify(stored.command) === JSON.stringify(command))
    put({ ...stored, ...changes });
}

export function remove({ id }: Action): void {
  localStorage.removeItem(PREFIX + id);
  unsaved.delete(id);
  taps.delete(id);
  refresh();
}

/** Milliseconds since the tap. */
export function ageOf({ id, tapped }: Action): number {
  const known = taps.get(id);
  const tap = known?.tapped === tapped ? known : { tapped, steady: steadyNow() - Math.max(0, Date.now() - tapped) };
  taps.set(id, tap);
  return Math.max(0, Math.round(steadyNow() - tap.steady));
}

/** After a change to the phone's time of day, keeps each tap's age true for other tabs and the next page. */
export function followTimeOfDay(): void {
  for (const action of actions.peek()) {
    const tapped = Date.now() - ageOf(action);
    if (Math.abs(tapped - action.tapped) > JUMP_MS) update(action, { tapped });
  }
}

// `crypto.randomUUID` needs a secure context, which plain HTTP is not.
export const newId = (): string => `tap-${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;

export const nextPlace = (): number => (readAll().at(-1)?.place ?? 0) + 1;

addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && refresh());
