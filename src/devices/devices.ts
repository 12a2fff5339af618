import type { BrokerAddress, DeviceService, Field, HelmetKind, LinkView, Log } from "../referee/ports/devices.ts";
import type { Records } from "../rules/records.ts";
import { Enrolment } from "./enrolment.ts";
import type { Kind } from "./kind.ts";
import { DEFAULT_TUNING } from "./kinds/radio.ts";
import { KINDS, kindNamed } from "./kinds.ts";
import type { BrokerLink } from "./link.ts";
import { MessageRouter } from "./message-router.ts";
import { Monitor } from "./monitor.ts";
import { flashCommand } from "./radio/flash-command.ts";
import type { Scheduler } from "./radio/scheduler.ts";
import { type DeviceSettings, tuningOf } from "./settings.ts";
import { Traffic } from "./traffic.ts";

export interface Devices extends DeviceService {
  /** Where the embedded broker listens, if it is the one in use. */
  mqttPort: number | undefined;
  /** Whether the MQTT link is up. */
  ready(): boolean;
  stop(): Promise<void>;
}

export interface DeviceOptions {
  settings: DeviceSettings;
  host: string;
  field: Field;
  records: Records;
  log: Log;
}

function describe(kind: Kind): HelmetKind {
  const transports = (["serial", "mqtt"] as const).filter((transport) => kind[transport]);
  return {
    kind: kind.kind,
    title: kind.title,
    transports: kind.signs ? ["serial"] : transports,
    resends: kind.resends,
    signs: kind.signs ?? false,
    ids: kind.id.words,
    publishes: kind.mqtt?.topics.map(({ filter }) => filter) ?? [],
    subscribes: kind.mqtt?.reads("+") ?? [],
  };
}

function addressOf(broker: string): BrokerAddress {
  const { hostname, port, protocol } = new URL(broker);
  const tls = protocol === "mqtts:";
  const host = /^(localhost$|127\.|\[::1\])/.test(hostname) ? undefined : hostname;
  return { host, port: Number(port) || (tls ? 8883 : 1883), tls, outside: true };
}

/** Opens every link. Each transport's library is loaded only if it is used, to spare a small computer's memory. */
export async function startDevices({ settings, host, field, records, log }: DeviceOptions): Promise<Devices> {
  const enrolment = new Enrolment(records);
  const router = new MessageRouter(field, enrolment);
  const traffic = new Traffic();
  const monitor = (name: string, transport: LinkView["transport"]): Monitor =>
    new Monitor(name, transport, traffic, log);

  async function startBroker({ mqtt }: DeviceSettings): Promise<BrokerLink> {
    if (mqtt.broker) {
      const { OutsideBroker } = await import("./mqtt/outside-broker.ts");
      // The address may hold a password.
      const address = new URL(mqtt.broker);
      return new OutsideBroker(
        mqtt.broker,
        mqtt,
        monitor(`${address.protocol}//${address.host}`, "mqtt"),
        router,
        records,
      );
    }
    const { EmbeddedBroker } = await import("./mqtt/embedded-broker.ts");
    const embedded = new EmbeddedBroker(monitor("embedded broker", "mqtt"), router, enrolment);
    await embedded.listen(host, mqtt.port);
    return embedded;
  }

  const broker = await startBroker(settings);
  field.onStatus((helmet) => router.announce(broker, helmet));

  const ports = settings.serial.map((port) => ({
    ...port,
    tuning: tuningOf(port),
    monitor: monitor(port.path, "serial"),
  }));
  const running: { stop(): Promise<void> }[] = [broker];
  for (const port of ports) {
    const { SerialLink } = await import("./serial/serial-link.ts");
    const kind = kindNamed(port.kind);
    if (kind?.serial) running.push(new SerialLink(port, kind, kind.serial, port.monitor, router));
  }
  const tunings = new Map(ports.flatMap(({ tuning }) => (tuning ? [[tuning.channel, tuning]] : [])));
  const channelOf = new Map<string, Scheduler>();
  for (const { channel, baud } of tunings.values()) {
    const { RadioChannel } = await import("./radio/radio-channel.ts");
    const stations = ports.filter(({ tuning }) => tuning?.channel === channel);
    running.push(new RadioChannel(stations, { field, helmets: () => enrolment.signing(), baud, channelOf }));
  }

  return {
    mqttPort: broker.port,
    ready: () => broker.monitor.view().up,
    broker: () =>
      settings.mqtt.broker ? addressOf(settings.mqtt.broker) : { port: broker.port ?? 0, tls: false, outside: false },
    kinds: () => KINDS.map(describe),
    enrolled: () => enrolment.all().map(({ helmet, kind, revoked }) => ({ id: helmet, kind, revoked })),
    enrol(id, kind) {
      const hadLogin = enrolment.all().some(({ helmet }) => helmet === id);
      const login = enrolment.enrol(id, kind, field.time());
      broker.disconnect?.(id);
      // What was heard under its old login does not show that the new one works.
      if (hadLogin) field.lost(id);
      const signing = enrolment.signing().find((helmet) => helmet.id === id);
      if (!signing) return login;
      const [tuning = DEFAULT_TUNING] = tunings.values();
      const { address, key } = signing;
      return { ...login, radio: { address, key: key.toString("hex"), flash: flashCommand(signing, tuning) } };
    },
    radioChannels: () => [...tunings.keys()],
    revoke(id) {
      enrolment.revoke(id);
      broker.disconnect?.(id);
    },
    links: () => [broker, ...ports].map((link) => link.monitor.view()),
    traffic: (after) => traffic.after(after),
    async stop() {
      await Promise.all(running.map((link) => link.stop()));
    },
  };
}
