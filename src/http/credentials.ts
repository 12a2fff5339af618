import { type Host, StoreFailure } from "../referee/ports/store.ts";
import type { Records, Table } from "../rules/records.ts";
import { refuse } from "../rules/refusal.ts";
import { type PairedRole, ROLE_NAMES, type Role } from "../rules/roles.ts";
import { AS_PLAYER } from "../rules/texts.ts";

/** A way in: a program's token, a paired browser's cookie, an invitation to become one, or a player's page. */
export interface Credential {
  id: number;
  /** A `claim` is an invitation that a device has used, while it is not known that the answer reached it. */
  kind: "token" | "device" | "invitation" | "claim" | "page";
  name: string;
  role: Role;
  hash: string;
  date: string;
  /** An invitation lapses at this monotonic time, or at a reboot, because the time of day cannot be trusted. */
  boot?: string;
  expires?: number;
  /** The id of the player whose it is. */
  player?: number;
  /** Of the others only the hash is kept, but a page's is printed again on every slip. */
  secret?: string;
}

interface Player {
  id: number;
  name: string;
}

const asPlayer = ({ id, name }: Player): Pick<Credential, "name" | "role" | "player"> => ({
  name: name + AS_PLAYER,
  role: "player",
  player: id,
});

export type CredentialView = Pick<Credential, "id" | "kind" | "name" | "role" | "date">;

export const INVITATION_MINUTES = 30;
const MAX_CREDENTIALS = 1000;
/** No I, L, O or U, so that a code can be read aloud and typed on a TV. Ten of these are 50 bits. */
const CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

export const credentialView = ({ id, kind, name, role, date }: Credential): CredentialView => ({
  id,
  kind,
  name,
  role,
  date,
});

const isPending = ({ kind }: Credential): boolean => kind === "invitation" || kind === "claim";

export class Credentials {
  readonly #table: Table<Credential>;
  readonly #host: Host;
  readonly #date: () => string;
  readonly #unreadable: (failure: StoreFailure) => void;
  /** Whoever has signed in since the start, who must still see the screens and pause if the table cannot be read. */
  readonly #known = new Map<string, Credential>();

  constructor(records: Records, host: Host, date: () => string, unreadable = (_: StoreFailure): void => {}) {
    this.#unreadable = unreadable;
    [this.#table, this.#host, this.#date] = [records.table("passes"), host, date];
  }

  #add(secret: string, credential: Omit<Credential, "id" | "hash" | "date">): Credential {
    if (credential.kind !== "page" && this.#table.all({ secret: undefined }).length >= MAX_CREDENTIALS)
      refuse("too-many", `There are ${MAX_CREDENTIALS} tokens and paired devices already. Revoke some.`);
    return this.#table.add({ ...credential, hash: this.#host.digest(secret), date: this.#date() });
  }

  #secret(): string {
    return this.#host.salt() + this.#host.salt();
  }

  token(name: string, role: Role, player?: Player): string {
    const secret = this.#secret();
    this.#add(secret, { kind: "token", name, role, ...(player && asPlayer(player)) });
    return secret;
  }

  pageOf(player: number): Credential | undefined {
    return this.#table.find({ player, kind: "page" });
  }

  /** Gives the secret of a player's page, which is short enough for a small QR code. */
  openPage(player: Player): string {
    const known = this.pageOf(player.id)?.secret;
    if (known) return known;
    const secret = this.#host.salt();
    this.#add(secret, { kind: "page", secret, ...asPlayer(player) });
    return secret;
  }

  /** Gives a code that pairs one device. */
  invite(role: PairedRole): string {
    const { boot } = this.#host;
    for (const old of this.#table.all({ secret: undefined }))
      if (isPending(old) && this.#hasLapsed(old)) this.revoke(old.id);
    const code = Array.from({ length: 10 }, () => CODE_LETTERS[this.#host.below(CODE_LETTERS.length)]).join("");
    this.#add(code, {
      kind: "invitation",
      name: "",
      role,
      boot,
      expires: this.#host.monotonic() + INVITATION_MINUTES * 60_000,
    });
    return `${code.slice(0, 5)}-${code.slice(5)}`;
  }

  #hasLapsed({ boot, expires = 0 }: Credential): boolean {
    return boot !== this.#host.boot || expires < this.#host.monotonic();
  }

  /**
   * With a `key`, the secret follows from that and the code, so the same device can ask again if the answer is lost.
   * It then counts as paired only once it has shown the secret.
   */
  pair(typed: string, name?: string, key?: string): { secret: string; credential: Credential } {
    const code = typed.toUpperCase().replace(/[\s-]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
    const secret = key === undefined ? this.#secret() : this.#host.digest(`${code} ${key}`);
    const earlier = this.#withSecret(secret);
    const invitation = earlier ?? this.#table.find({ kind: "invitation", hash: this.#host.digest(code) });
    if (!invitation || (!earlier && this.#hasLapsed(invitation))) {
      refuse("bad-code", "That code is wrong, used or too old. Ask a referee for a new one.");
    }
    const { id, role } = invitation;
    const credential: Credential = {
      ...invitation,
      kind: earlier?.kind ?? (key === undefined ? "device" : "claim"),
      name: name || `${ROLE_NAMES[role]} ${id}`,
      hash: this.#host.digest(secret),
      date: this.#date(),
    };
    this.#table.put(credential);
    return { secret, credential: { ...credential, kind: "device" } };
  }

  #withSecret(secret: string): Credential | undefined {
    const credential = this.#table.find({ hash: this.#host.digest(secret) });
    return credential?.kind === "invitation" ? undefined : credential;
  }

  /** Whether a secret is one of this campaign's, as far as can be told. */
  knows(secret: string): boolean {
    try {
      return this.#withSecret(secret) !== undefined;
    } catch (error) {
      if (!(error instanceof StoreFailure)) throw error;
      return this.#known.has(this.#host.digest(secret));
    }
  }

  holderOf(secret: string): Credential | undefined {
    const hash = this.#host.digest(secret);
    try {
      const credential = this.#withSecret(secret);
      // Whoever shows a claim's secret got the answer, and is a paired device from then on.
      const isClaim = credential?.kind === "claim";
      if (credential) this.#known.set(hash, isClaim ? { ...credential, kind: "device" } : credential);
      else this.#known.delete(hash);
      if (isClaim) this.#table.update(credential.id, { kind: "device" });
    } catch (error) {
      if (!(error instanceof StoreFailure)) throw error;
      this.#unreadable(error);
      if (!this.#known.has(hash)) throw error;
    }
    return this.#known.get(hash);
  }

  /** The tokens and paired devices. */
  all(): Credential[] {
    return this.#table.all({ secret: undefined }).filter((credential) => !isPending(credential));
  }

  get hasReferee(): boolean {
    return this.#table.find({ kind: "device", role: "referee" }) !== undefined;
  }

  revoke(id: number): void {
    this.#table.remove({ id });
    for (const [hash, known] of this.#known) if (known.id === id) this.#known.delete(hash);
  }
}
