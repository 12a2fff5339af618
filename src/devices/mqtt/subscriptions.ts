import type { MqttClient } from "mqtt";
import { BRIDGE_STATE, BRIDGED, PROBE } from "./second-field.ts";
import { TOPICS } from "./topics.ts";

/** What the daemon sends here when it connects comes back behind every hit that waited for it. */
export const END_OF_QUEUE = "aftermath/end-of-queue";

interface Subscription {
  filter: string;
  qos: 0 | 1;
  /** Without it, helmets go unheard. Another broker's access list need not allow the others. */
  needed?: boolean;
}

// Only hits that are never resent use QoS 1, which the broker queues while the daemon is offline. Native helmets'
// resends and stale beats would otherwise fill that queue and push those hits out.
const HELMETS = TOPICS.map(
  ({ filter, role, kind }): Subscription => ({
    filter,
    qos: role === "hits" ? 1 : 0,
    needed: role === "hits" || kind.resends,
  }),
);

/** The bridge's state comes before the second field's wills, which mean nothing while it is down. */
export const SUBSCRIPTIONS: Subscription[] = [
  { filter: END_OF_QUEUE, qos: 1 },
  ...HELMETS,
  { filter: PROBE, qos: 0 },
  { filter: BRIDGED + PROBE, qos: 1 },
  { filter: BRIDGE_STATE, qos: 0 },
  ...HELMETS.map(({ filter, qos }) => ({ filter: BRIDGED + filter, qos })),
];

/** Subscribes to everything. With a `probe` it writes to itself too: by the end, that has come back on `PROBE` or never will. */
export async function subscribe(client: MqttClient, probe?: string): Promise<{ hearsAny: boolean; problem?: string }> {
  const answers = await Promise.allSettled(
    SUBSCRIPTIONS.map(({ filter, qos }) => {
      const answer = client.subscribeAsync(filter, { qos });
      if ([END_OF_QUEUE, PROBE].includes(filter) && probe) client.publish(filter, probe, { qos }, () => {});
      return answer;
    }),
  );
  const refused = SUBSCRIPTIONS.filter(({ needed }, index) => needed && answers[index]?.status === "rejected");
  const names = refused.map(({ filter }) => filter).join(", ");
  return {
    hearsAny: refused.length < SUBSCRIPTIONS.filter(({ needed }) => needed).length,
    problem: names ? `The broker does not let the referee read ${names}. Mend its access list.` : undefined,
  };
}
