import { BROKEN, fail, requireSame } from "../failure.ts";

function peopleIn(club, id) {
  const { participants = [], phase, ruleset } = id === undefined ? {} : club.archive.board(id);
  const inPlay = phase === "running" || phase === "paused";
  return new Map(participants.map((one) => [one.name, { ...one, inPlay, ruleset }]));
}

const shown = ({ status, hits, maxHits, armour, team, tendedBy } = {}) =>
  JSON.stringify([status, hits, maxHits, armour, team, tendedBy]);
/** Nobody is unarmed outside play, so an end does not arm anybody. */
const changedArms = (was, is) => was?.inPlay && is?.inPlay && was.unarmed !== is.unarmed;

const charactersOf = (club) => club.archive.characters().filter(({ game }) => game === "aftermath");

/** Every character's health, every item and every count of goods, each under a key that a consequence can have. */
function sheets(characters) {
  const facts = new Map();
  for (const { id, name, status, hits, maxHits, epitaph, gear, goods } of characters) {
    facts.set(`health ${name}`, JSON.stringify([status, hits, maxHits]));
    facts.set(`epitaph ${name}`, epitaph === undefined ? undefined : "written");
    for (const piece of gear) facts.set(`gear ${piece.id}`, JSON.stringify([id, piece.condition, piece.packs]));
    for (const some of goods) facts.set(`goods ${name} ${some.name}`, some.count);
  }
  return facts;
}

const differing = (before, after, isSame) =>
  [...new Set([...before.keys(), ...after.keys()])].filter((key) => !isSame(before.get(key), after.get(key)));

/** Somebody who is dead in a running mission has no fate yet. */
const fates = (characters) =>
  new Map(characters.map(({ name, fate, died }) => [`health ${name}`, fate && `${died} ${fate}`]));

const changesOnSheets = (before, after) => [
  ...differing(sheets(before), sheets(after), (was, is) => was === is),
  ...differing(fates(before), fates(after), (was, is) => !was || !is || was === is),
];

function keyOf({ character, gear, goods, to }) {
  if (gear !== undefined) return `gear ${gear}`;
  if (goods !== undefined) return `goods ${character} ${goods}`;
  return `${to === undefined ? "epitaph" : "health"} ${character}`;
}

/** Gives a function to call with the command's own result, once it counts. It fails if the preview said otherwise. */
export function watchPreview(club, previewed, id) {
  const [before, charactersBefore] = [peopleIn(club, id), structuredClone(charactersOf(club))];
  return ({ answer, refusal }) => {
    if (previewed.refusal?.code !== refusal?.code)
      fail(BROKEN.preview, `it said "${previewed.refusal?.message}", and the command "${refusal?.message}"`);
    if (refusal) return;
    requireSame(BROKEN.preview, "whether it is held", previewed.answer.held, answer.held);
    const after = peopleIn(club, id);
    const inMission = differing(before, after, (was, is) => shown(was) === shown(is) && !changedArms(was, is)).map(
      (name) => `${name}: ${before.get(name)?.status ?? "absent"} to ${after.get(name)?.status ?? "absent"}`,
    );
    const onSheets = changesOnSheets(charactersBefore, charactersOf(club));
    const { consequences } = previewed.answer;
    const turnOf = ({ character, from, to }) => `${character}: ${from} to ${to}`;
    // A mission knows its players by the names that they had then.
    const todaysName = (name) => {
      const { id = 0, ruleset } = after.get(name) ?? before.get(name) ?? {};
      return (ruleset === "aftermath" && club.rows("SELECT name FROM characters WHERE id = ?", id)[0]?.name) || name;
    };
    const said = consequences.flatMap((one) => [
      turnOf(one),
      keyOf(one),
      keyOf({ ...one, character: todaysName(one.character) }),
    ]);
    const unnamed = [...inMission, ...onSheets].filter((one) => !said.includes(one));
    requireSame(BROKEN.unnamed, "what it left out", [], unnamed);
    // The preview may say why the dead stay dead.
    const isTrue = (one) =>
      inMission.includes(turnOf(one)) || onSheets.includes(keyOf(one)) || (one.from === "dead" && one.to === "dead");
    const untrue = consequences.filter((one) => !isTrue(one));
    requireSame(BROKEN.preview, "what it said, and did not happen", [], untrue);
    for (const key of onSheets) club.coverage.count(`previewed changes of ${key.split(" ")[0]}`);
  };
}
