import { join } from "node:path";
import { RESERVED_PREFIX } from "../enrolment.ts";
import { kindNamed } from "../kinds.ts";
import { topicOf } from "../native/messages.ts";
import { LARGEST_PACKET } from "./packet-size-guard.ts";
import { TOPICS } from "./topics.ts";

export const REFEREE = `${RESERVED_PREFIX}referee`;
export const BRIDGE = `${RESERVED_PREFIX}bridge`;

const UP = TOPICS.map(({ filter }) => filter);
const DOWN = [topicOf("+", "ack"), topicOf("+", "status")];

export interface Account {
  username: string;
  hash: string;
  reads: string[];
  writes: string[];
}

export function helmetAccount(helmet: string, kind: string, hash: string): Account[] {
  const codec = kindNamed(kind)?.mqtt;
  return codec ? [{ username: helmet, hash, reads: codec.reads(helmet), writes: codec.writes(helmet) }] : [];
}

export const refereeAccount = (hash: string): Account => ({ username: REFEREE, hash, reads: UP, writes: DOWN });
export const bridgeAccount = (hash: string): Account => ({ username: BRIDGE, hash, reads: DOWN, writes: UP });

export function passwordFile(accounts: Account[]): string {
  return accounts.map(({ username, hash }) => `${username}:${hash}\n`).join("");
}

export function aclFile(accounts: Account[]): string {
  const access = (account: Account, topic: string): string =>
    `${account.reads.includes(topic) ? "read" : ""}${account.writes.includes(topic) ? "write" : ""}`;
  const section = (account: Account): string[] => [
    `user ${account.username}`,
    ...[...new Set([...account.reads, ...account.writes])].map((topic) => `topic ${access(account, topic)} ${topic}`),
    "",
  ];
  return accounts.flatMap(section).join("\n");
}

export function brokerConfig(folder: string, listener: string): string {
  return `# Written by "aftermath mosquitto", which overwrites it.
listener ${listener}
allow_anonymous false
password_file ${join(folder, "passwords")}
acl_file ${join(folder, "acl")}

# No helmet can push another off, or take the referee's session, by its client id.
use_username_as_clientid true
max_packet_size ${LARGEST_PACKET}
set_tcp_nodelay true

# Most makers' devices send a hit once, at QoS 0. This has it kept while the referee or the bridge is away.
upgrade_outgoing_qos true
max_queued_messages 10000
# A queue restored from an old snapshot after a power cut would deliver hits a second time.
persistence false
`;
}

export function bridgeConfig(address: string, password: string): string {
  // Hits without a sequence number are bridged at QoS 2: at QoS 1, a broken link could deliver one twice.
  const out = TOPICS.map(({ filter, keep }) => `topic ${filter} out ${keep ? 2 : 0}`);
  return `
# The bridge to the first field's broker, where the referee listens.
connection first-field
address ${address}
remote_username ${BRIDGE}
remote_password ${password}
cleansession false
notifications false
keepalive_interval 10
restart_timeout 2
${[...out, ...DOWN.map((filter) => `topic ${filter} in 0`)].join("\n")}
`;
}
