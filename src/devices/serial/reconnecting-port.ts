import { readSync, writeSync } from "node:fs";
import { SerialPort } from "serialport";

type Opened = Extract<Awaited<ReturnType<typeof SerialPort.binding.open>>, { poller: unknown }>;

const REOPEN_MS = 1000;
const RETRY_WRITE_MS = 10;
const MAX_UNWRITTEN = 256 * 1024;

export interface PortListener {
  /** Returns a fresh data handler each time, so that a partial line from before an unplug is discarded. */
  opened(): (chunk: Buffer) => void;
  closed(problem: string, detail?: string): void;
}

function explain(path: string, { message }: Error): string {
  if (/no such file/i.test(message)) return `${path} is not there. Plug it in, or find its name with: aftermath ports`;
  if (/permission denied/i.test(message)) {
    return `This user may not open ${path}. Add it to the dialout group (sudo usermod -aG dialout USER) and log in again.`;
  }
  if (/cannot lock|busy/i.test(message)) return `Another program has ${path} open. Close it.`;
  return `${path} cannot be opened as a serial port. Choose another under Settings → Equipment.`;
}

/**
 * A serial port that reopens itself whenever it is lost.
 *
 * The serialport library opens, locks and polls it, but its stream is not used: that loops forever on the empty reads
 * of an unplugged port, and stops reading while a write is blocked.
 */
export class ReconnectingPort {
  readonly #path: string;
  readonly #baud: number;
  readonly #listener: PortListener;
  readonly #buffer = Buffer.alloc(4096);
  #port: Opened | undefined;
  #unwritten = "";
  #changing: Promise<void>;
  #reopen: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(path: string, baud: number, listener: PortListener) {
    this.#path = path;
    this.#baud = baud;
    this.#listener = listener;
    this.#changing = this.#open();
  }

  get isOpen(): boolean {
    return this.#port !== undefined;
  }

  /** False if the port is closed or too far behind. */
  write(text: string): boolean {
    const port = this.#port;
    if (!port || this.#unwritten.length > MAX_UNWRITTEN) return false;
    if (this.#unwritten === "") queueMicrotask(() => this.#flush(port));
    this.#unwritten += text;
    return true;
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#changing;
    clearTimeout(this.#reopen);
    await this.#close();
  }

  async #open(): Promise<void> {
    try {
      this.#port = (await SerialPort.binding.open({ path: this.#path, baudRate: this.#baud })) as Opened;
      this.#awaitBytes(this.#port, this.#listener.opened());
    } catch (error) {
      await this.#retry(explain(this.#path, error as Error), (error as Error).message);
    }
  }

  #awaitBytes(port: Opened, take: (chunk: Buffer) => void): void {
    port.poller.once("readable", (failure) => {
      if (port !== this.#port) return;
      const count = failure ? 0 : this.#attempt(() => readSync(port.fd as number, this.#buffer));
      if (count === 0) this.#lose();
      else {
        this.#awaitBytes(port, take);
        if (count) take(this.#buffer.subarray(0, count));
      }
    });
  }

  #flush(port: Opened): void {
    if (port !== this.#port) return;
    const count = this.#attempt(() => writeSync(port.fd as number, this.#unwritten, null, "latin1"));
    if (count === 0) this.#lose();
    this.#unwritten = this.#unwritten.slice(count);
    if (this.#unwritten !== "") setTimeout(() => this.#flush(port), RETRY_WRITE_MS);
  }

  /** How many bytes moved: 0 if the port is gone, and `undefined` if it is only not ready. */
  #attempt(move: () => number): number | undefined {
    try {
      return move();
    } catch (error) {
      return ["EAGAIN", "EINTR"].includes((error as NodeJS.ErrnoException).code ?? "") ? undefined : 0;
    }
  }

  #lose(): void {
    this.#changing = this.#retry(`${this.#path} was unplugged. Plug it in again.`);
  }

  async #retry(problem: string, detail?: string): Promise<void> {
    this.#listener.closed(problem, detail);
    await this.#close();
    if (this.#stopped) return;
    this.#reopen = setTimeout(() => {
      this.#changing = this.#open();
    }, REOPEN_MS);
  }

  async #close(): Promise<void> {
    const port = this.#port;
    this.#port = undefined;
    this.#unwritten = "";
    // The poller must not be destroyed from within its own callback.
    await new Promise(setImmediate);
    // Closing an unplugged port may fail, and frees it all the same.
    await port?.close().catch(() => {});
  }
}
