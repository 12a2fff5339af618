import { COMMAND_TRAITS } from "../rules/command-traits.ts";
import { refuse } from "../rules/refusal.ts";
import { FIELD, PAIRED_ROLES as PAIRED, PLAYER, REFEREE, ROLE_NAMES, type Role, STAFF } from "../rules/roles.ts";
import type { LiveEvents } from "./views/live-event.ts";

/** A stranger has not signed in. */
type Asker = Role | "stranger";

const SIGNED_IN = [...PAIRED, ...PLAYER] as const;
const ANYONE = [...SIGNED_IN, "stranger"] as const;

type Rights<Name extends string = string> = Record<Name, readonly Asker[]>;

/** Who may do, read and open what, the least of them last. Whatever is not named here is refused to everybody. */
export const RIGHTS = {
  /** What a command may do besides, whichever it is. */
  power: {
    "go ahead anyway": REFEREE,
    "amend a mission": REFEREE,
    /** Anybody else's entry that would is held for a referee. */
    "change past wounds": FIELD,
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
    "GET /api/mentions": REFEREE,
    "GET /api/site.zip": REFEREE,
    "POST /api/commands": [...STAFF, ...PLAYER],
    "GET /api/commands/:id": STAFF,
    "POST /api/preview": STAFF,
    "GET /api/state": STAFF,
    "GET /api/story": STAFF,
    "GET /api/plans": STAFF,
    "GET /api/same-as-last": STAFF,
    "GET /api/usual-equipment": STAFF,
    "POST /api/desks": STAFF,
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
    "GET /api/enrolments": REFEREE,
    "POST /api/enrolments": REFEREE,
    "GET /api/enrolments/sheet.pdf": REFEREE,
    "POST /api/enrolments/print": REFEREE,
    "GET /api/flashing": REFEREE,
    "POST /api/flashing": REFEREE,
    "POST /api/flashing/listen": REFEREE,
    "POST /api/flashing/station": REFEREE,
    "GET /api/shots": STAFF,
    "POST /api/shakedown": REFEREE,
    "GET /api/traffic": REFEREE,
    "POST /api/invitations": REFEREE,
    "GET /api/wifi": STAFF,
    "GET /api/wifi/sign.pdf": STAFF,
    "GET /api/cards/:role.pdf": STAFF,
    "GET /api/passes": REFEREE,
    "DELETE /api/passes/:id": REFEREE,
    "DELETE /api/troubles/gone-back": REFEREE,
    "GET /api/backups": REFEREE,
    "POST /api/backups": REFEREE,
    "POST /api/backups/forget": REFEREE,
    "GET /api/backups/:name": REFEREE,
    "POST /api/uploads/:upload": REFEREE,
    "POST /api/restore/preview": REFEREE,
    "POST /api/restore": REFEREE,
    "GET /api/restore": REFEREE,
    "POST /api/carry-on": REFEREE,
    "DELETE /api/carry-on": REFEREE,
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

const WITH_COMMANDS = {
  ...RIGHTS,
  command: Object.fromEntries(Object.entries(COMMAND_TRAITS).map(([type, { who }]) => [type, who])),
};

type Kind = keyof typeof WITH_COMMANDS;

export function whoMay(kind: Kind, name: string): readonly Asker[] {
  const rights: Rights = WITH_COMMANDS[kind];
  return (Object.hasOwn(rights, name) && rights[name]) || [];
}

export const hasRight = (asker: Asker, kind: Kind, name: string): boolean => whoMay(kind, name).includes(asker);

/** `doing` completes "A marshal may not …". */
export function requireRight(role: Role, kind: Kind, name: string, doing = name): void {
  if (hasRight(role, kind, name)) return;
  const cure = hasRight("referee", kind, name) ? " Ask a referee." : "";
  refuse("forbidden", `A ${ROLE_NAMES[role]} may not ${doing}.${cure}`);
}

/** A route's name in the table. HEAD has the rights of GET. */
export const routeName = (method: string, url: string): string => `${method === "HEAD" ? "GET" : method} ${url}`;
