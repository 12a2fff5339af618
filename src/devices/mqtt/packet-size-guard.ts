/** Several times the largest message of any kind, which is a gateway describing itself. */
export const LARGEST_PACKET = 16 * 1024;

/** Checks the length headers in an MQTT stream, because Aedes would buffer a packet of any size before parsing it. */
export class PacketSizeGuard {
  /** What is left of the current packet's body. */
  #skip = 0;
  /** How many bytes of the fixed header have come. */
  #header = 0;
  #length = 0;

  /** False as soon as a header announces too long a packet. */
  fits(chunk: Buffer): boolean {
    let at = this.#skip;
    while (at < chunk.length) {
      const byte = chunk[at++] ?? 0;
      if (this.#header++ === 0) continue;
      this.#length += (byte & 0x7f) * 128 ** (this.#header - 2);
      if (this.#length > LARGEST_PACKET || this.#header > 5) return false;
      if (byte & 0x80) continue;
      at += this.#length;
      this.#header = this.#length = 0;
    }
    this.#skip = at - chunk.length;
    return true;
  }
}
