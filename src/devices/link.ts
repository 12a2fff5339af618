import type { Monitor } from "./monitor.ts";
import type { Downlink } from "./native/messages.ts";

/** A serial port or a broker. */
export interface Link {
  readonly monitor: Monitor;
  /** Best effort, with no queue: a helmet's next resend or beat triggers the message again. */
  send(helmet: string, message: Downlink): void;
  /** Only a broker has topics. What is to be `kept` reaches a helmet that subscribes later. */
  publish?(helmet: string, topic: string, payload: string, kept: boolean): void;
  stop(): Promise<void>;
}

export interface BrokerLink extends Link {
  /** Where the embedded broker listens. */
  readonly port?: number;
  /** Closes a helmet's connections. Only the embedded broker can do this. */
  disconnect?(helmet: string): void;
}
