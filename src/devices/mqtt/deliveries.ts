import { createHash } from "node:crypto";
import { StoreFailure } from "../../referee/ports/store.ts";
import type { Records, Table } from "../../rules/records.ts";

interface DeliveryRow {
  /** The packet id, so there are 65,535 rows at most. */
  id: number;
  /** Of the topic and the payload. */
  digest: string;
  /** The broker may not have read its PUBACK. */
  unconfirmed: boolean;
  /** A field time before which neither it nor any later hit was sent to the first broker. */
  earliest?: number;
}

export interface Delivery {
  id: number;
  text: string;
  dup: boolean;
}

const digestOf = (text: string): string => createHash("sha256").update(text).digest("base64").slice(0, 16);

/** The hits that an outside broker has delivered, noted in the commits that store them, so that a repeat is known. */
export class Deliveries {
  readonly #table: Table<DeliveryRow>;
  /** Packet ids by the number of their PUBACK on this connection. */
  #acknowledged: [number: number, id: number][] = [];
  /** The broker has read these PUBACKs, and the table does not say so yet. */
  readonly #confirmed = new Set<number>();
  /** Unconfirmed when this connection began. */
  #inherited: number[] = [];

  constructor(records: Records) {
    this.#table = records.table<DeliveryRow>("broker_deliveries");
  }

  get earliest(): number | undefined {
    return orElse(() => this.#table.max("earliest"), 0) || undefined;
  }

  /** A broker that has lost the daemon's session has lost its messages too, and numbers new ones from 1. */
  connected(sessionPresent: boolean): void {
    this.#acknowledged = [];
    this.#inherited = orElse(() => this.#table.all({ unconfirmed: true }).map(({ id }) => id), []);
    if (sessionPresent) return;
    this.caughtUp();
    orElse(() => this.#table.find() && this.#table.remove({}), undefined);
  }

  /** The broker has nothing more from before this connection, so whatever it has not sent again is settled. */
  caughtUp(): void {
    const settled = this.#inherited.splice(0);
    for (const id of settled) this.#confirmed.add(id);
    if (settled.length > 0) orElse(() => this.#writeConfirmed(), undefined);
  }

  /** A broker that restarts from an old snapshot sends again what it had settled, but also uses those ids again. */
  isRepeat({ id, text, dup }: Delivery, catchingUp: boolean): "yes" | "no" | "perhaps" {
    if (!dup && !catchingUp) return "no";
    return orElse(() => {
      const row = this.#table.find({ id });
      if (row?.digest !== digestOf(text)) return "no";
      return dup && row.unconfirmed && !this.#confirmed.has(id) ? "yes" : "perhaps";
    }, "perhaps");
  }

  /** Gives what to run in the transaction that stores a hit, and after its commit. */
  note({ id, text }: Delivery, earliest: number | undefined): { write(): void; stored(): void } {
    this.#inherited = this.#inherited.filter((other) => other !== id);
    let written: number[] = [];
    return {
      write: () => {
        written = this.#writeConfirmed();
        this.#confirmed.delete(id);
        this.#table.put({ id, digest: digestOf(text), unconfirmed: true, earliest });
      },
      stored: () => {
        for (const other of written) this.#confirmed.delete(other);
      },
    };
  }

  acknowledged(id: number, number: number): void {
    this.#acknowledged.push([number, id]);
  }

  /** The broker has read this connection's first `count` PUBACKs. */
  confirmed(count: number): void {
    for (const [number, id] of this.#acknowledged) if (number <= count) this.#confirmed.add(id);
    this.#acknowledged = this.#acknowledged.filter(([number]) => number > count);
  }

  #writeConfirmed(): number[] {
    const ids = [...this.#confirmed];
    for (const id of ids) this.#table.update(id, { unconfirmed: false });
    return ids;
  }
}

/** The queue reports a database that fails. */
function orElse<Result>(work: () => Result, otherwise: Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof StoreFailure) return otherwise;
    throw error;
  }
}
