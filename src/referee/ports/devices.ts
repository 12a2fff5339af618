import type { Signal } from "../../rules/signal.ts";
import type { FlashService } from "./flashing.ts";

/** An event's sequence number and uptime on its helmet. Only native helmets send these. */
export interface Stamp {
  boot: number;
  seq: number;
  /** Uptime in milliseconds when it happened. */
  t: number;
  /** Uptime when this copy was sent; absent for an event kept from an earlier boot. */
  now?: number;
}

interface SignOfLife {
  /**
   * For how long a helmet that sends no stamps may now be quiet before it is silent. It is infinite where the link
   * watches for that itself, and 0 in a message that is too old to be a sign of life.
   */
  quietMs?: number;
}

/** Something that happened to a helmet's wearer. */
export interface HelmetEvent extends SignOfLife {
  type: "hit" | "shot" | "touch" | "release";
  helmet: string;
  kind: string;
  /** Who fired a hit, or the medic who touched or let go: a helmet id or a gun number. */
  by?: string;
  /** Which of the helmet's sensors saw a hit. */
  sensor?: string;
  /** Without a stamp, an event is timed by its arrival, and duplicates cannot be detected. */
  stamp?: Stamp;
  /** For how long an event with no stamp may have waited on its way, if that is not negligible. It may be infinite. */
  waitedMs?: number;
  /** It has no stamp, and may be a second copy of one that is stored. */
  mayRepeat?: boolean;
  /** Runs in the transaction that stores it, for a link that must remember having delivered it. */
  alsoStore?(): void;
}

/** A tagger's own word on its gun. `failed` means that it was told to lock, and has not confirmed that in time. */
export type Lock = "open" | "confirmed" | "failed";

/** A heartbeat. It is never stored by itself and never acknowledged. */
export interface Beat extends SignOfLife {
  type: "beat";
  helmet: string;
  kind: string;
  /** Per cent. */
  battery?: number;
  /** Signal strength in dBm. */
  rssi?: number;
  /** How many events from earlier boots a native helmet still keeps. */
  old?: number;
  /** For a tagger that reports no hit until the referee has armed it: whether it is armed. */
  armed?: boolean;
  /** For a tagger that confirms its orders. */
  lock?: Lock;
  /** `seq` is the last sequence number used, or 0. */
  stamp?: { boot: number; seq: number; now: number };
}

export type DeviceMessage = HelmetEvent | Beat;

export interface HelmetStatus {
  signal: Signal;
  /** The game's word for the wearer's status, or `none`. */
  status: string;
  hits: number;
  armour: number;
  /** The wearer's gun number unless others send it too, and the house rules by which a helmet counts hits down. Absent if nobody wears it. */
  gun?: number;
  echoMs?: number;
  graceMs?: number;
  /** Whether hits from the wearer's own gun count. */
  ricochets?: boolean;
}

export interface Team {
  name: string;
  /** All of the mission's teams, in the order of their first check-ins. */
  among: string[];
}

/** The referee, as the devices see it. */
export interface Field {
  /** Accepts a device message. `stored` runs once the event is on disk, even for a duplicate, and never on failure. */
  report(report: DeviceMessage, stored?: () => void): void;
  /** A helmet is known to be out of touch: its login was replaced, or it cannot resend and its link has closed. */
  lost(helmet: string): void;
  statusOf(helmet: string): HelmetStatus;
  /** That of the helmet's wearer. */
  teamOf(helmet: string): Team | undefined;
  /** The gun numbers that are given out. */
  gunsInUse(): Set<number>;
  /** The Pi's own clock, which counts only while it is on. */
  time(): number;
  /** `listener` runs after the change is on disk. */
  onStatus(listener: (helmet: string, status: HelmetStatus) => void): void;
}

export interface LinkView {
  name: string;
  transport: "serial" | "mqtt";
  up: boolean;
  /** What is wrong and how to fix it. */
  problem?: string;
  /** What the system said of it, for whoever needs more. */
  detail?: string;
  received: number;
  /** Dropped input, counted by cause. */
  errors: Record<string, number>;
}

export interface TrafficLine {
  /** Rises by one with each line. */
  no: number;
  link: string;
  direction: "in" | "out";
  text: string;
  /** Why it was dropped. */
  error?: string;
}

/** A hit as it was heard, before any rule has judged it. */
export interface HeardShot {
  /** Rises by one with each shot. */
  no: number;
  helmet: string;
  by?: string;
  /** About when it happened, on the Pi's clock. */
  time: number;
}

export interface EnrolledHelmet {
  id: string;
  kind: string;
  revoked: boolean;
}

export interface HelmetKind {
  kind: string;
  title: string;
  transports: LinkView["transport"][];
  /** Whether it numbers its events and resends them until they are acknowledged. */
  resends: boolean;
  /** Whether it has a key, and takes turns on a shared radio. */
  signs: boolean;
  /** What its id may be, in words. */
  ids: string;
  /** Its MQTT topics, with `+` for its id. */
  publishes: string[];
  subscribes: string[];
}

/** Where helmets log in. */
export interface BrokerAddress {
  /** Absent when it is this machine. */
  host?: string;
  port: number;
  tls: boolean;
  /** An external broker, which accepts a new login only after its password file has been regenerated. */
  outside: boolean;
}

export interface Login {
  username: string;
  password: string;
}

export interface RadioKey {
  address: number;
  key: string;
  /** The command that flashes an Uno with them. */
  flash: string;
}

export type Secrets = Login & { radio?: RadioKey };

/** For how long the helmet sheet is kept after a helmet was last put on it. */
export const SHEET_MINUTES = 60;

export interface SheetOfLogins {
  logins: Secrets[];
  minutesLeft: number;
}

/** The devices, as the screens see them. */
export interface DeviceService {
  flashing: FlashService;
  kinds(): HelmetKind[];
  broker(): BrokerAddress;
  enrolled(): EnrolledHelmet[];
  /** Enrolling a helmet again gives it a new password or key and ends the old one. Throws a `Refusal`. */
  enrol(id: string, kind: string): Secrets;
  /** Enrols all of these that have never been enrolled, or else none, and puts them on the sheet. */
  enrolAll(ids: string[], kind: string): void;
  /** The lines of the sheet that still work, if there are any. */
  sheet(): SheetOfLogins | undefined;
  /** Those of the base stations for a shared radio. */
  radioChannels(): number[];
  revoke(id: string): void;
  links(): LinkView[];
  /** The latest raw lines and packets whose `no` is above `after`. */
  traffic(after: number): TrafficLine[];
  /** Likewise the latest hits. */
  shots(after: number): HeardShot[];
}

/** The part of a pino logger that the program uses. */
export type Log = Record<"debug" | "info" | "warn" | "error", (fields: object, message: string) => void>;
