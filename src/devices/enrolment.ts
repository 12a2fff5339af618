import { randomBytes } from "node:crypto";
import type { Records, Table } from "../rules/records.ts";
import { refuse } from "../rules/refusal.ts";
import type { Kind } from "./kind.ts";
import { KINDS, kindNamed } from "./kinds.ts";
import { hashOf, newPassword, passwordFits } from "./passwords.ts";
import type { RadioHelmet } from "./radio/polls.ts";

export interface HelmetRow {
  id: number;
  helmet: string;
  kind: string;
  passwordHash: string;
  /** Of a helmet that signs. The key is in hex. */
  address?: number;
  key?: string;
  revoked: boolean;
  /** The field time at which it was last enrolled after being revoked. The referee holds what happened before. */
  restored?: number;
}

const MAX_ENROLLED = 5000;
const MAX_ADDRESS = 250;
const KEY_BYTES = 16;

/** The logins that the referee and its bridges have on Mosquitto start with this. */
export const RESERVED_PREFIX = "aftermath-";

/** The club's helmets and their logins. They are cached in memory, because every message needs a lookup. */
export class Enrolment {
  readonly #table: Table<HelmetRow>;
  readonly #rows = new Map<string, HelmetRow>();
  /** Those that have a key and are not revoked. */
  readonly #signing = new Map<string, RadioHelmet>();

  constructor(records: Records) {
    this.#table = records.table<HelmetRow>("helmets");
    for (const row of this.#table.all()) this.#keep(row);
  }

  /** For after a rollback of helmets that were new. */
  forget(helmets: string[]): void {
    for (const helmet of helmets) for (const cache of [this.#rows, this.#signing]) cache.delete(helmet);
  }

  all(): HelmetRow[] {
    return [...this.#rows.values()];
  }

  find(helmet: string): HelmetRow | undefined {
    return this.#rows.get(helmet);
  }

  signing(): RadioHelmet[] {
    return [...this.#signing.values()];
  }

  /** `time` is the field time now. A helmet that signs has no use for the login: its key is in `signing`. */
  enrol(helmet: string, kind: string, time?: number): { username: string; password: string } {
    const known = KINDS.map((one) => one.kind).join(", ");
    const { id, signs } =
      kindNamed(kind) ?? refuse("unknown-kind", `That is no kind of helmet. Choose one of ${known}.`);
    if (!id.pattern.test(helmet)) refuse("bad-helmet-id", `The id of that kind of helmet is ${id.words}.`);
    if (helmet.startsWith(RESERVED_PREFIX)) {
      refuse("bad-helmet-id", `Ids that start with ${RESERVED_PREFIX} are the referee's own. Choose another.`);
    }
    const row = this.#rows.get(helmet);
    const alike = row ? undefined : this.all().find((one) => one.helmet.toLowerCase() === helmet.toLowerCase());
    if (alike)
      refuse("bad-helmet-id", `${alike.helmet} is enrolled already, and ids may not differ by letter case alone.`);
    if (!row && this.#rows.size >= MAX_ENROLLED) {
      refuse("too-many-helmets", `${MAX_ENROLLED} helmets are enrolled, which is the limit. Use an old id again.`);
    }
    const password = newPassword();
    const address = signs ? (row?.address ?? this.#freeAddress()) : undefined;
    const key = signs ? randomBytes(KEY_BYTES).toString("hex") : undefined;
    const fields = { helmet, kind, passwordHash: hashOf(password), address, key, revoked: false };
    if (row) this.#change(row, row.revoked ? { ...fields, restored: time } : fields);
    else this.#keep(this.#table.add(fields));
    return { username: helmet, password };
  }

  revoke(helmet: string): void {
    const row =
      this.#rows.get(helmet) ??
      refuse("unknown-helmet", "No such helmet is enrolled. To shut out one that needs no login, enrol it first.");
    this.#change(row, { revoked: true, address: undefined, key: undefined });
  }

  /** Checks a login, and returns the helmet's kind if it is valid. */
  logIn(helmet: string, password: Buffer): Kind | undefined {
    const row = this.#rows.get(helmet);
    return row && !row.revoked && passwordFits(password, row.passwordHash) ? kindNamed(row.kind) : undefined;
  }

  #change(row: HelmetRow, changes: Partial<HelmetRow>): void {
    this.#table.update(row.id, changes);
    this.#keep({ ...row, ...changes });
  }

  #keep(row: HelmetRow): void {
    const { helmet: id, address, key } = row;
    this.#rows.set(id, row);
    if (address && key) this.#signing.set(id, { id, address, key: Buffer.from(key, "hex") });
    else this.#signing.delete(id);
  }

  #freeAddress(): number {
    const taken = new Set(this.signing().map(({ address }) => address));
    for (let address = 1; address <= MAX_ADDRESS; address++) if (!taken.has(address)) return address;
    return refuse("too-many-helmets", `${MAX_ADDRESS} radio helmets are enrolled, which is the limit. Revoke one.`);
  }
}
