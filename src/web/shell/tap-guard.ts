/** How long a control must have been in its place, and untapped, before a tap on it counts. */
export const GUARD_MS = 500;

const CONTROLS = "a, button, label, select, summary, textarea, input:not(label *)";
/** Controls that are meant to be tapped several times running. */
const REPEATABLE = "[data-taps=repeat], textarea, input[type=text]";
const UNGUARDED = "[data-taps=always]";
/** A pressed button sinks a little. */
const SLACK_PX = 2;
/** One for each frame of `GUARD_MS` on a fast screen. */
const MAX_LAYOUTS = 60;

type Layout = Map<Element, DOMRect>;
type Point = { x: number; y: number };

/** Absent from a change until the frame that shows it. */
let current: Layout | undefined;
let recent: { layout: Layout; until: number }[] = [];
let frame = 0;
/** When the finger came down, until its click. */
let pressedAt: number | undefined;
let lastTap: { control: Element; box: DOMRect; at: number } | undefined;

function measure(): void {
  const reachable = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  // A busy button may mean something else once its answer has come, so it counts as new then.
  const controls = reachable.querySelectorAll(`:is(${CONTROLS}):not([aria-disabled])`);
  current = new Map([...controls].map((one) => [one, one.getBoundingClientRect()]));
}

function layoutChanged(): void {
  if (current) recent = [...recent, { layout: current, until: performance.now() }].slice(-MAX_LAYOUTS);
  current = undefined;
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(measure);
}

/** Somebody who scrolls sees where things go. A scroll straight after a tap is the page's doing. */
function viewChanged(): void {
  layoutChanged();
  if (!lastTap || performance.now() - lastTap.at > GUARD_MS) recent = [];
}

function contains(box: DOMRect | undefined, { x, y }: Point): boolean {
  if (!box) return false;
  return x >= box.left - SLACK_PX && x <= box.right + SLACK_PX && y >= box.top - SLACK_PX && y <= box.bottom + SLACK_PX;
}

/** A phone gives a near miss to the nearest control. */
function pointOn({ left, right, top, bottom }: DOMRect, { clientX, clientY }: MouseEvent): Point {
  return { x: Math.min(Math.max(clientX, left), right), y: Math.min(Math.max(clientY, top), bottom) };
}

function isMeant(control: Element, point: Point, since: number): boolean {
  if (control.matches(UNGUARDED)) return true;
  if (lastTap && lastTap.at > since) {
    if (control === lastTap.control ? !control.matches(REPEATABLE) : contains(lastTap.box, point)) return false;
  }
  return recent.every(({ layout, until }) => until <= since || contains(layout.get(control), point));
}

function check(event: MouseEvent): void {
  const control = (event.target as Element).closest(CONTROLS);
  // A click from a keyboard has no `detail`, and the one that a label passes to its input has no press of its own.
  if (!control || event.detail === 0 || pressedAt === undefined) return;
  const box = control.getBoundingClientRect();
  const meant = isMeant(control, pointOn(box, event), pressedAt - GUARD_MS);
  if (!meant) {
    event.preventDefault();
    event.stopPropagation();
  }
  if (event.type !== "click") return;
  pressedAt = undefined;
  if (meant) lastTap = { control, box, at: performance.now() };
}

/** Ignores the second half of a double tap, and a tap on whatever has only just come under the finger. */
export function guardTaps(): void {
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(layoutChanged).observe(document.body, everything);
  addEventListener("scroll", viewChanged, true);
  addEventListener("resize", viewChanged);
  addEventListener(
    "pointerdown",
    ({ timeStamp }) => {
      pressedAt = timeStamp;
    },
    true,
  );
  // A field takes the focus, and a list opens, before the click.
  addEventListener("mousedown", check, true);
  addEventListener("click", check, true);
}
