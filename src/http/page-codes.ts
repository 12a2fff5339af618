import type { Store } from "../referee/ports/store.ts";
import { requirePlayer } from "../rules/aftermath/players.ts";
import type { Credentials } from "./credentials.ts";

/** The links that open players' own pages. A player has one, which is made when it is first needed. */
export class PageCodes {
  readonly #store: Store;
  readonly #credentials: Credentials;

  constructor(store: Store, credentials: Credentials) {
    [this.#store, this.#credentials] = [store, credentials];
  }

  /** The secret follows the `#`, which a browser never sends, so no log or link preview gets it. */
  links(names: readonly string[], address: string): string[] {
    const players = names.map((name) => requirePlayer(this.#store, name));
    const known = players.map((player) => this.#credentials.pageOf(player.id)?.secret);
    const secrets = known.every(Boolean)
      ? known
      : this.#store.atomically(() => players.map((player) => this.#credentials.openPage(player)));
    return secrets.map((secret) => `${address}/me#${secret}`);
  }

  /** Whatever is printed next has a new one. */
  revoke(name: string): void {
    const page = this.#credentials.pageOf(requirePlayer(this.#store, name).id);
    if (page) this.#credentials.revoke(page.id);
  }
}
