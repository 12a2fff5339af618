import type { Reading, SerialCodec } from "../kind.ts";
import type { Link } from "../link.ts";
import type { MessageRouter } from "../message-router.ts";
import type { Monitor } from "../monitor.ts";
import { toLine } from "../native/lines.ts";
import type { Downlink } from "../native/messages.ts";
import type { PortSettings } from "../settings.ts";
import { LONGEST_LINE, lineSplitter } from "./line-splitter.ts";
import { ReconnectingPort } from "./reconnecting-port.ts";

const PROBE_MS = 5000;
/** A probe may be answered half a period late, as MQTT allows a keep-alive. */
const QUIET_MS = 1.5 * PROBE_MS;
const GARBLED_IN_A_ROW = 5;

/** A base station or a tagger on one serial port. */
export class SerialLink implements Link {
  readonly monitor: Monitor;
  readonly #settings: PortSettings;
  readonly #codec: SerialCodec;
  readonly #router: MessageRouter;
  readonly #baud: number;
  readonly #port: ReconnectingPort;
  readonly #probing: NodeJS.Timeout | undefined;
  #garbled = 0;

  constructor(settings: PortSettings, codec: SerialCodec, monitor: Monitor, router: MessageRouter) {
    this.monitor = monitor;
    this.#settings = settings;
    this.#codec = codec;
    this.#router = router;
    this.#baud = settings.baud ?? codec.baud;
    const probe = (): void => {
      if (codec.probe) this.#write(codec.probe, "");
    };
    this.#port = new ReconnectingPort(settings.path, this.#baud, {
      opened: () => {
        this.#garbled = 0;
        monitor.up();
        probe();
        return lineSplitter((line) => this.#take(line), codec.end);
      },
      closed: (problem) => {
        monitor.down(problem);
        if (settings.helmet) router.lost(settings.helmet);
      },
    });
    if (codec.probe) this.#probing = setInterval(probe, PROBE_MS);
  }

  send(helmet: string, message: Downlink): void {
    this.#write(toLine(helmet, message), "\n");
  }

  async stop(): Promise<void> {
    clearInterval(this.#probing);
    await this.#port.stop();
  }

  #write(line: string, end: string): void {
    if (this.#port.write(line + end)) this.monitor.sent(line);
    else if (this.#port.isOpen) this.monitor.dropped(line, { fault: "unsent" });
  }

  #take(line: string): void {
    const reading: Reading =
      line.length > LONGEST_LINE ? { fault: "oversized" } : this.#codec.read(line, this.#settings.helmet ?? "");
    this.#watchBaud(reading !== undefined && "fault" in reading && reading.fault !== "field");
    if (this.#codec.probe && reading && "report" in reading) reading.report.quietMs = QUIET_MS;
    const refusal = reading && "report" in reading ? this.#router.admit(reading.report.helmet) : undefined;
    this.#router.take(this, line, refusal ?? reading);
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
