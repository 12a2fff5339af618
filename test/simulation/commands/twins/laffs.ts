import { closeOrCancel } from "../checks/closing.ts";
import { BROKEN, fail, requireSame } from "../failure.ts";
import { must, send } from "../send.ts";

const PARTY = ["Max", "Pip", "Zed"];
const EVERYONE = [...PARTY, "Ogre"];

export const LAFFS_TWIN_COUNTS = ["wrong die at the table", "wrong die in a mission", "turn passed too soon"];

/** How many dice a roll takes depends on the first, so each length is tried. */
async function withDice(club, command, dice) {
  for (let count = 1; count <= dice.length; count++) {
    const { answer, refusal } = await send(club, { ...command, rolls: dice.slice(0, count) });
    if (refusal?.code !== "wrong-rolls") return answer ?? fail(BROKEN.correction, refusal.message);
  }
  return fail(BROKEN.correction, `${command.type} takes more than ${dice.length} dice`);
}

async function play(club, steps, inMission) {
  const boss = (command) => must(club, BROKEN.correction, command);
  for (const name of PARTY) await boss({ type: "laffs.create", name, rolls: [4, 1, 8] });
  await boss({ type: "laffs.foe", name: "Ogre", hitPoints: 7 });
  await boss({ type: "laffs.scene" });
  if (inMission) {
    await boss({ type: "mission.create", name: "Cake Raid", ruleset: "laffs" });
    for (const character of PARTY) await boss({ type: "mission.join", character });
    await boss({ type: "mission.start", force: true });
  }
  let mistaken = 0;
  for (const { dice, wait = 0, isMistake, ...command } of steps) {
    club.wait(wait);
    if (command.type === "laffs.overrule") command.roll = mistaken;
    const answer = await (dice ? withDice(club, command, dice) : boss(command));
    if (isMistake) mistaken = answer.roll?.id;
  }
  const { characters, scene } = club.archive.state().laffs;
  await closeOrCancel(club);
  club.coverage.count("missions", club.reports.size);
  const turns = (one) => one.turns.map(({ at, status }) => [at, status]);
  return { characters, scene, turns: inMission && club.archive.report(1).participants.map(turns) };
}

/** An overruled die, or a turn stepped back, must leave what the right die or no turn would have. */
export async function playLaffsTwins(seed, random, open) {
  const { int, pick, times, maybe, chance } = random;
  const name = LAFFS_TWIN_COUNTS[seed % LAFFS_TWIN_COUNTS.length];
  const inMission = name === "wrong die in a mission";
  const dice = (most = 10) => [int(1, most), ...times(5, () => int(1, 10))];
  const attack = (most) => ({
    ...{ type: "laffs.attack", character: pick(PARTY), target: pick(EVERYONE), wounding: maybe(0.3, true) },
    ...{ dice: dice(most), wait: int(1, 6) },
  });
  const blow = () => (chance(0.8) ? attack() : { type: "laffs.misfire", character: pick(PARTY), dice: dice() });
  const anything = () => times(int(0, 6), () => (chance(0.4) ? { type: "laffs.turn" } : blow()));
  // Who acted in a turn that has been passed stands, so only blows come between a mistake and its correction.
  const [before, between, after] = [anything(), times(int(0, 3), blow), anything()];

  let [right, corrected] = [[], []];
  if (name === "turn passed too soon") {
    [right, corrected] = [between, [{ type: "laffs.turn" }, ...between, { type: "laffs.turn", back: true }]];
  } else {
    // A miss has no time in a mission, so one that is overruled to a hit lands when it is overruled.
    const [wrong, truly] = [attack(inMission ? 7 : 10), dice()];
    const overrules = chance(0.3) && !inMission ? [truly, wrong.dice] : [truly];
    right = [{ ...wrong, dice: overrules.at(-1) }, ...between];
    corrected = [
      { ...wrong, isMistake: true },
      ...between,
      ...overrules.map((dice) => ({ type: "laffs.overrule", dice })),
    ];
  }
  const club = open({}, name);
  const found = await play(club, [...before, ...corrected, ...after], inMission);
  const expected = await play(open({}, "its twin"), [...before, ...right, ...after], inMission);
  requireSame(BROKEN.correction, name, expected, found);
  club.coverage.count(name);
}
