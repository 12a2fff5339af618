import type { Role } from "../rules/command.ts";
import { refuse } from "../rules/refusal.ts";
import { listed } from "../rules/words.ts";
import type { CommandInput } from "./commands/commands.ts";
import type { LiveEvents } from "./views/live-event.ts";

/** A stranger has not signed in. */
export type Asker = Role | "stranger";

const REFEREE = ["referee"] as const;
const STAFF = [...REFEREE, "marshal"] as const;
const PLAYER = ["player"] as const;
const PAIRED = [...STAFF, "display"] as const;
const SIGNED_IN = [...PAIRED, ...PLAYER] as const;
const ANYONE = [...SIGNED_IN, "stranger"] as const;

type Rights<Name extends string = string> = Record<Name, readonly Asker[]>;

/** Who may send, read and open what, the least of them last. Whatever is not named here is refused to everybody. */
export const RIGHTS = {
  command: {
    "mission.create": STAFF,
    "plan.save": REFEREE,
    "plan.delete": REFEREE,
    "mission.brief": REFEREE,
    "objective.award": REFEREE,
    "team.change": REFEREE,
    "crew.add": STAFF,
    "mission.cancel": REFEREE,
    "mission.timer": REFEREE,
    "mission.start": REFEREE,
    "mission.pause": STAFF,
    "mission.resume": REFEREE,
    "mission.gap": REFEREE,
    "mission.end": REFEREE,
    "mission.close": STAFF,
    "mission.join": STAFF,
    "mission.leave": STAFF,
    "helmet.swap": STAFF,
    "camp.arrive": STAFF,
    "camp.search": STAFF,
    "camp.found": STAFF,
    "camp.missing": STAFF,
    "camp.score": REFEREE,
    hit: REFEREE,
    shot: STAFF,
    note: STAFF,
    void: REFEREE,
    "held.accept": REFEREE,
    "held.dismiss": REFEREE,
    "rules.set": REFEREE,
    "catalogue.set": REFEREE,

    "character.create": STAFF,
    "character.edit": STAFF,
    "character.delete": STAFF,
    "character.retire": STAFF,
    "character.adjust": REFEREE,
    "skill.train": STAFF,
    "gear.give": STAFF,
    "gear.trade": STAFF,
    "gear.drop": STAFF,
    "gear.adjust": REFEREE,
    "packs.give": STAFF,
    "packs.trade": STAFF,
    resupply: STAFF,
    "goods.give": STAFF,
    "goods.trade": STAFF,
    "player.rename": STAFF,
    "character.propose": PLAYER,
    "biography.propose": PLAYER,
    "proposal.withdraw": PLAYER,
    "proposal.approve": STAFF,
    "proposal.decline": STAFF,
    "column.set": REFEREE,
    "column.delete": REFEREE,
    "columns.fill": REFEREE,
    "hits.restore": REFEREE,
    "weapon.take": REFEREE,
    "crew.hold": REFEREE,
    "crew.release": REFEREE,
    "crew.lives": REFEREE,
    "paper.line": REFEREE,
    "table.done": STAFF,
    "aid.start": REFEREE,
    "aid.stop": REFEREE,
    "weapon.answer": [...STAFF, ...PLAYER],
    "weapons.others-fired": STAFF,
    check: STAFF,
    "checks.draw": STAFF,
    heal: STAFF,
    repair: STAFF,
    "skill.draw": REFEREE,
    "draw.correct": STAFF,
    "draw.strike": REFEREE,

    "laffs.create": STAFF,
    "laffs.die": STAFF,
    "laffs.foe": REFEREE,
    "laffs.edit": REFEREE,
    "laffs.retire": REFEREE,
    "laffs.comeback": REFEREE,
    "laffs.dismiss": REFEREE,
    "laffs.roll": REFEREE,
    "laffs.check": REFEREE,
    "laffs.compare": REFEREE,
    "laffs.attack": REFEREE,
    "laffs.stumble": REFEREE,
    "laffs.misfire": REFEREE,
    "laffs.overrule": REFEREE,
    "laffs.overrule-stumble": REFEREE,
    "laffs.award": REFEREE,
    "laffs.spend": REFEREE,
    "laffs.condition": REFEREE,
    "laffs.scene": REFEREE,
    "laffs.turn": REFEREE,
    "laffs.tables": REFEREE,
  } satisfies Rights<CommandInput["type"]>,

  /** What a command may do besides, whichever it is. */
  power: {
    "force it": REFEREE,
    "amend a mission": REFEREE,
    /** Anybody else's entry that would is held for a referee. */
    "change past wounds": REFEREE,
    "give it an id, a reason, a time or a mission": STAFF,
    /** An answer's warnings may be about anybody. */
    "read the answer": STAFF,
    "set the date": REFEREE,
    "see private columns": REFEREE,
    "update from a file": REFEREE,
  },

  query: {
    "aftermath/character": STAFF,
    "aftermath/characters": STAFF,
    "aftermath/draws": STAFF,
    "aftermath/decks": STAFF,
    "aftermath/careers": STAFF,
    "aftermath/checks": STAFF,
    "aftermath/weapons": STAFF,
    "aftermath/gear": STAFF,
    "aftermath/stash": STAFF,
    "aftermath/columns": REFEREE,
    "laffs/latest": REFEREE,
    "laffs/rolls": REFEREE,
    "laffs/owed": REFEREE,
    "laffs/name": STAFF,
  },

  event: {
    state: STAFF,
    character: STAFF,
    participant: STAFF,
    mission: STAFF,
    pulse: STAFF,
    camp: PAIRED,
  } satisfies Rights<keyof LiveEvents>,

  route: {
    "GET /healthz": ANYONE,
    "GET /assets/:file": ANYONE,
    "GET /pair": ANYONE,
    "POST /api/pair": ANYONE,
    "GET /me": ANYONE,
    "GET /camp": PAIRED,
    "GET /metrics": PAIRED,
    "GET /api/*": SIGNED_IN,
    "GET /api/me": SIGNED_IN,
    "GET /api/camp": PAIRED,
    "GET /api/live": PAIRED,
    "GET /api/socket": PAIRED,
    "GET /api/openapi.json": PAIRED,
    "GET /*": STAFF,
    "GET /api/mine": PLAYER,
    "GET /api/mine/rulebook": PLAYER,
    "GET /api/mine/record": PLAYER,
    "GET /api/mine/story": PLAYER,
    "GET /api/mine/slip.pdf": PLAYER,
    "POST /api/page-codes": STAFF,
    "DELETE /api/page-codes": REFEREE,
    "GET /api/site.zip": REFEREE,
    "POST /api/commands": [...STAFF, ...PLAYER],
    "GET /api/commands/:id": STAFF,
    "POST /api/preview": STAFF,
    "GET /api/state": STAFF,
    "GET /api/story": STAFF,
    "GET /api/plans": STAFF,
    "GET /api/same-as-last": STAFF,
    "GET /api/missions": STAFF,
    "GET /api/missions/:id": STAFF,
    "GET /api/missions/:id/board": STAFF,
    "GET /api/games/:game/:query": STAFF,
    "GET /api/export/:what.:format": STAFF,
    "POST /api/roster": STAFF,
    "GET /api/print": STAFF,
    "GET /api/print/slips": STAFF,
    "GET /api/print/:what.pdf": STAFF,
    "POST /api/print/jobs": STAFF,
    "POST /api/print/jobs/:id/again": STAFF,
    "DELETE /api/print/jobs/:id": STAFF,
    "GET /api/helmets": STAFF,
    "POST /api/helmets": REFEREE,
    "DELETE /api/helmets/:id": REFEREE,
    "POST /api/enrolments": REFEREE,
    "GET /api/enrolments/sheet.pdf": REFEREE,
    "POST /api/enrolments/print": REFEREE,
    "GET /api/traffic": REFEREE,
    "POST /api/invitations": REFEREE,
    "GET /api/passes": REFEREE,
    "DELETE /api/passes/:id": REFEREE,
    "DELETE /api/troubles/gone-back": REFEREE,
    "GET /api/backups": REFEREE,
    "POST /api/backups": REFEREE,
    "GET /api/backups/:name": REFEREE,
    "POST /api/uploads/:upload": REFEREE,
    "POST /api/restore/preview": REFEREE,
    "POST /api/restore": REFEREE,
    "GET /api/restore": REFEREE,
    "POST /api/pack-up": REFEREE,
    "POST /api/power-off": REFEREE,
    "GET /api/settings": REFEREE,
    "GET /api/equipment": REFEREE,
    "POST /api/equipment": REFEREE,
  },

  screen: {
    "/camp": PAIRED,
    "/check-in": STAFF,
    "/board": STAFF,
    "/aftermath": STAFF,
    "/campaign": STAFF,
    "/party": STAFF,
    "/printouts": STAFF,
    "/plans": REFEREE,
    "/boss": REFEREE,
    "/devices": REFEREE,
    "/pairing": REFEREE,
    "/backups": REFEREE,
    "/settings": REFEREE,
    "/pack-up": REFEREE,
  },
} satisfies Record<string, Rights>;

type Kind = keyof typeof RIGHTS;

export function whoMay(kind: Kind, name: string): readonly Asker[] {
  const rights: Rights = RIGHTS[kind];
  return (Object.hasOwn(rights, name) && rights[name]) || [];
}

export const hasRight = (asker: Asker, kind: Kind, name: string): boolean => whoMay(kind, name).includes(asker);

/** `doing` completes "Only a referee may …". */
export function requireRight(asker: Asker, kind: Kind, name: string, doing = name): void {
  if (hasRight(asker, kind, name)) return;
  const who = whoMay(kind, name).map((role) => `a ${role}`);
  refuse("forbidden", `${who.length > 0 ? `Only ${listed(who, "or")}` : "Nobody"} may ${doing}.`);
}

/** A route's name in the table. HEAD has the rights of GET. */
export const routeName = (method: string, url: string): string => `${method === "HEAD" ? "GET" : method} ${url}`;
