import { type Driver, type Kind, PROBED_QUIET_MS, type Reading, type SerialCodec, signOfLife } from "../kind.ts";
import type { Link } from "../link.ts";
import type { MessageRouter } from "../message-router.ts";
import type { Monitor } from "../monitor.ts";
import { toLine } from "../native/lines.ts";
import type { Downlink } from "../native/messages.ts";
import type { PortSettings } from "../settings.ts";
import { LONGEST_LINE, lineSplitter } from "./line-splitter.ts";
import { ReconnectingPort } from "./reconnecting-port.ts";

/** A tagger reads slowly, and loses a burst of lines. */
const DRIVE_EVERY_MS = 100;
const GARBLED_IN_A_ROW = 5;

/** A serial port that carries lines: from any number of native helmets, or from one tagger. */
export class SerialLink implements Link {
  readonly monitor: Monitor;
  readonly #settings: PortSettings;
  readonly #codec: SerialCodec;
  readonly #router: MessageRouter;
  readonly #baud: number;
  readonly #port: ReconnectingPort;
  readonly #driving: NodeJS.Timeout | undefined;
  #driver: Driver | undefined;
  #garbled = 0;

  constructor(settings: PortSettings, kind: Kind, codec: SerialCodec, monitor: Monitor, router: MessageRouter) {
    this.monitor = monitor;
    this.#settings = settings;
    this.#codec = codec;
    this.#router = router;
    this.#baud = settings.baud ?? codec.baud;
    const drive = (): void => {
      const line = this.#driver?.next(performance.now(), router.guns.ordersFor(settings.helmet ?? "", kind));
      if (line) this.#write(line, "");
    };
    this.#port = new ReconnectingPort(settings.path, this.#baud, {
      opened: () => {
        this.#garbled = 0;
        monitor.up();
        this.#driver = codec.driver?.();
        return lineSplitter((line) => this.#take(line), codec.end);
      },
      closed: (problem, detail) => {
        monitor.down(problem, detail);
        this.#driver = undefined;
        if (settings.helmet) router.lost(settings.helmet);
      },
    });
    if (codec.driver) this.#driving = setInterval(drive, DRIVE_EVERY_MS);
  }

  send(helmet: string, message: Downlink): void {
    this.#write(toLine(helmet, message), "\n");
  }

  async stop(): Promise<void> {
    clearInterval(this.#driving);
    await this.#port.stop();
  }

  #write(line: string, end: string): void {
    if (this.#port.write(line + end)) this.monitor.sent(line);
    else if (this.#port.isOpen) this.monitor.dropped(line, { fault: "unsent" });
  }

  #take(line: string): void {
    const read: Reading =
      line.length > LONGEST_LINE ? { fault: "oversized" } : this.#codec.read(line, this.#settings.helmet ?? "");
    this.#watchBaud(read !== undefined && "fault" in read && read.fault !== "field");
    const reading = this.#driver ? this.#throughDriver(this.#driver, line, read) : read;
    const refusal = reading && "report" in reading ? this.#router.admit(reading.report.helmet) : undefined;
    this.#router.take(this, line, refusal ?? reading);
  }

  /** Adds what only the conversation so far can tell: that the gun has fired, and whether the tagger is armed and locked. */
  #throughDriver(driver: Driver, line: string, read: Reading): Reading {
    if (read && "fault" in read) return read;
    const { helmet = "", kind } = this.#settings;
    const type = driver.hear(line, performance.now());
    const { report } = type ? { report: { type, helmet, kind } } : (read ?? signOfLife(helmet, kind));
    const { armed, lock } = driver;
    return { report: { ...report, quietMs: PROBED_QUIET_MS, ...(report.type === "beat" && { armed, lock }) } };
  }

  #watchBaud(garbled: boolean): void {
    this.#garbled = garbled ? this.#garbled + 1 : 0;
    if (this.#garbled === 0) this.monitor.up();
    if (this.#garbled !== GARBLED_IN_A_ROW) return;
    const { kind } = this.#settings;
    this.monitor.up(
      `Every line fails. Check that the device runs at ${this.#baud} baud, and that its kind is ${kind}.`,
    );
  }
}
