import type { Records, Table } from "../rules/records.ts";
import { refuse } from "../rules/refusal.ts";
import type { Kind } from "./kind.ts";
import { KINDS, kindNamed } from "./kinds.ts";
import { hashOf, newPassword, passwordFits } from "./passwords.ts";

export interface HelmetRow {
  id: number;
  helmet: string;
  kind: string;
  passwordHash: string;
  revoked: boolean;
  /** The field time at which it was last enrolled after being revoked. The referee holds what happened before. */
  restored?: number;
}

const MAX_ENROLLED = 5000;

/** The logins that the referee and its bridges have on Mosquitto start with this. */
export const RESERVED_PREFIX = "aftermath-";

/** The club's helmets and their logins. They are cached in memory, because every message needs a lookup. */
export class Enrolment {
  readonly #table: Table<HelmetRow>;
  readonly #rows: Map<string, HelmetRow>;

  constructor(records: Records) {
    this.#table = records.table<HelmetRow>("helmets");
    this.#rows = new Map(this.#table.all().map((row) => [row.helmet, row]));
  }

  all(): HelmetRow[] {
    return [...this.#rows.values()];
  }

  find(helmet: string): HelmetRow | undefined {
    return this.#rows.get(helmet);
  }

  /** `time` is the field time now. */
  enrol(helmet: string, kind: string, time?: number): { username: string; password: string } {
    const known = KINDS.map((one) => one.kind).join(", ");
    const { id } = kindNamed(kind) ?? refuse("unknown-kind", `That is no kind of helmet. Choose one of ${known}.`);
    if (!id.pattern.test(helmet)) refuse("bad-helmet-id", `The id of a ${kind} helmet is ${id.words}.`);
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
    const fields = { helmet, kind, passwordHash: hashOf(password), revoked: false };
    if (row) this.#change(row, row.revoked ? { ...fields, restored: time } : fields);
    else this.#rows.set(helmet, this.#table.add(fields));
    return { username: helmet, password };
  }

  revoke(helmet: string): void {
    const row =
      this.#rows.get(helmet) ??
      refuse("unknown-helmet", "No such helmet is enrolled. To shut out one that needs no login, enrol it first.");
    this.#change(row, { revoked: true });
  }

  /** Checks a login, and returns the helmet's kind if it is valid. */
  logIn(helmet: string, password: Buffer): Kind | undefined {
    const row = this.#rows.get(helmet);
    return row && !row.revoked && passwordFits(password, row.passwordHash) ? kindNamed(row.kind) : undefined;
  }

  #change(row: HelmetRow, changes: Partial<HelmetRow>): void {
    this.#table.update(row.id, changes);
    this.#rows.set(row.helmet, { ...row, ...changes });
  }
}
