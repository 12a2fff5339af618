import { BROKEN, fail, requireSame } from "../failure.ts";

// Each mistake takes the plan, which it may change for both twins, and gives:
//   wrong    what the mistaken twin does otherwise: `checkIns`, `events`, or one of the hooks in twin.ts
//   from     the number of the event after which it can be corrected, or else the first stage in which it can
//   until    the last such stage, if there is one
//   correct  the correction
//   undo     takes it back. The default is to void the correction's event

const ACTIVE = 4;
const anyCheckIn = (plan, random) => random.pick(plan.checkIns.slice(0, ACTIVE));
const replacing = (list, right, wrong) => list.flatMap((one) => (one === right ? wrong : one));
const newPlace = (plan, random) => random.int(1, plan.events.length);

const wrongChoice = (field, other) => (plan, random) => {
  const right = anyCheckIn(plan, random);
  return {
    wrong: { checkIns: replacing(plan.checkIns, right, { ...right, [field]: other(plan, right) }) },
    correct: (twin) =>
      twin.amend({ type: "mission.join", character: right.character, replace: true, [field]: right[field] }),
  };
};

/** An event that truly happened, and that the mistaken twin is not told of at the time. */
const missedEvent = (make, correct) => (plan, random) => {
  const event = { ...make(anyCheckIn(plan, random).character), after: 5 };
  const from = newPlace(plan, random);
  plan.events.splice(from, 0, event);
  return {
    wrong: { events: replacing(plan.events, event, { ...event, missed: true }) },
    from,
    correct: (twin) => correct(twin, event.to, twin.happened[from]),
  };
};

async function adjustAndLoot(twin) {
  await twin.must({ type: "character.adjust", character: "Ike", hits: 5, maxHits: 5, reason: "A blessing" });
  await twin.must({ type: "gear.trade", from: "Ike", to: "Gus", item: "medical-kit" });
}

export const MISTAKES = {
  "wrong armour": wrongChoice("wear", (plan, { wear }) => (wear.length > 0 ? plan.outfit() : ["flak-jacket"])),
  "wrong weapon": wrongChoice("carry", ({ weapons }, { carry }) => weapons.filter((one) => one !== carry[0])),
  "wrong team": wrongChoice("team", () => "Green"),
  "wrong helmet": wrongChoice("helmet", () => "spare"),

  "wrong character"(plan, random) {
    const right = anyCheckIn(plan, random);
    return {
      wrong: { checkIns: replacing(plan.checkIns, right, { ...right, character: "Una" }) },
      correct: (twin) => twin.amend({ type: "mission.join", ...right, insteadOf: "Una" }),
    };
  },

  "missing check-in"(plan, random) {
    const right = anyCheckIn(plan, random);
    // Nothing can be entered by hand about somebody who is not checked in.
    plan.events = plan.events.filter(({ byHand, to, by }) => !byHand || ![to, by].includes(right.character));
    return {
      wrong: { checkIns: replacing(plan.checkIns, right, []) },
      correct: (twin) => twin.amend({ type: "mission.join", ...right, at: 0 }),
    };
  },

  "never played"(plan, random) {
    const from = newPlace(plan, random);
    plan.events.splice(from, 0, ...random.times(random.int(1, 4), () => ({ type: "hit", to: "Gus", after: 1 })));
    return {
      wrong: { checkIns: [...plan.checkIns, { character: "Gus", helmet: "gus" }] },
      correct: (twin) => twin.amend({ type: "void", event: twin.checkIns.Gus }),
    };
  },

  "missing withdrawal": missedEvent(
    (to) => ({ type: "leave", to, byHand: true }),
    (twin, character, { at }) => twin.amend({ type: "mission.leave", character, at }),
  ),
  "missing hit": missedEvent(
    (to) => ({ type: "hit", to, byHand: true }),
    (twin, target, { at }) => twin.amend({ type: "hit", target, at }),
  ),
  "late hit": missedEvent(
    (to) => ({ type: "hit", to }),
    (twin, _target, { report }) => twin.deliverLate(report),
  ),

  "wrong hit"(plan, random) {
    const [from, to] = [newPlace(plan, random), anyCheckIn(plan, random).character];
    const event = { type: "hit", to, byHand: random.chance(0.5), after: 5, missed: true };
    plan.events.splice(from, 0, event);
    return {
      wrong: { events: replacing(plan.events, event, { ...event, missed: false }) },
      from,
      correct: (twin) => twin.amend({ type: "void", event: twin.happened[from].event }),
    };
  },

  "false start"(plan, random) {
    const early = plan.events.slice(0, newPlace(plan, random));
    return {
      wrong: { events: early },
      from: early.length - 1,
      until: "ended",
      correct: (twin) => twin.amend({ type: "void", event: twin.start }),
      // Left in force, the correction is followed by the true start and all of the mission.
      thenReplay: true,
    };
  },

  "mistaken end"(plan, random) {
    const from = newPlace(plan, random);
    const event = { type: "end", byHand: true, after: 5, missed: true };
    plan.events.splice(from, 0, event);
    const adjusting = random.chance(0.6);
    if (adjusting) plan.afterEnd = adjustAndLoot;
    return {
      wrong: { events: replacing(plan.events, event, { ...event, missed: false }) },
      from,
      until: "ended",
      async correct(twin) {
        const { warnings = [] } = await twin.amend({ type: "void", event: twin.happened[from].event });
        if (!adjusting) return {};
        const { hits, maxHits } = twin.sheets().Ike;
        requireSame(BROKEN.adjustment, "Ike's sheet", { hits: 5, maxHits: 5 }, { hits, maxHits });
        if (!warnings.some((warning) => warning.includes("Gus has the")))
          fail(BROKEN.adjustment, "the referee was not told that Gus has Ike's kit");
        return {};
      },
      undo: (twin) => twin.must({ type: "mission.end", at: twin.happened[from].at }),
    };
  },

  "mistyped card"(_plan, random) {
    const [skipped, typed] = [random.int(0, 5), random.cards(2)];
    let [seen, mistyped] = [0, undefined];
    const correct = (twin, cards) => {
      const draw = twin.drawn.find(({ key }) => key === mistyped);
      return draw ? twin.amend({ type: "draw.correct", draw: draw.id, cards: cards(draw) }) : {};
    };
    return {
      wrong: {
        /** The first twin to draw settles which draw it is. */
        typing(command, key) {
          if (mistyped === undefined && seen++ >= skipped) mistyped = key;
          return key === mistyped ? typed.slice(0, command.cards.length) : command.cards;
        },
      },
      from: "drawn",
      correct: (twin) => correct(twin, ({ cards }) => cards),
      undo: (twin) => correct(twin, ({ cards }) => typed.slice(0, cards.length)),
    };
  },

  "wrong draw"(plan, random) {
    const patient = anyCheckIn(plan, random).character;
    const extra = { type: "heal", healer: "Una", patient, kit: "first-aid-kit", cards: random.cards(2) };
    const strike = (twin) => {
      const draw = twin.drawn.find(({ treatment }) => treatment === extra);
      return draw ? twin.amend({ type: "draw.strike", draw: draw.id, reason: "The wrong healer" }) : {};
    };
    // A strike cannot be voided: the card is entered again instead.
    return { wrong: { treatments: [extra, ...plan.treatments] }, from: "drawn", correct: strike, final: true };
  },
};
