import type { JSX } from "preact";
import type { Fault } from "../../devices/kind.ts";
import type { LinkView } from "../../referee/ports/devices.ts";
import { Callout, Detail, Section } from "../parts/page.tsx";
import { Badge } from "../parts/status.tsx";
import { linkTitle } from "./words.ts";

const ADVICE: Record<Fault, [what: string, remedy: string]> = {
  crc: ["Damaged lines", "A few are normal on radio. If there are many, move the aerial."],
  frame: ["Noise or half lines", "If everything fails, check the baud rate and the kind."],
  json: ["Messages that are not JSON", "The raw traffic shows them."],
  field: ["Messages with a wrong field", "The raw traffic names the field."],
  oversized: ["Oversized lines or packets", "Check the baud rate, or the firmware."],
  retained: ["Old messages replayed", "Turn off retaining in the device."],
  flood: ["Too much from one helmet", "Find it in the raw traffic."],
  crowd: ["Too many unknown helmets", "Enrol yours, and find the others in the raw traffic."],
  revoked: ["Messages from a revoked helmet", "Enrol it again, or switch it off."],
  login: ["Refused logins", "Check the password, or enrol the helmet again."],
  signature: ["Frames with a wrong signature", "A few are damage. Many mean another club's helmets on this channel."],
  unsigned: [
    "Unsigned messages as a helmet that has a key",
    "If it is yours, flash it with its key, or enrol it as another kind.",
  ],
  neighbour: ["Polls from another referee", "It cannot touch your game, but it slows it. Agree on different channels."],
  topic: ["Messages on a wrong topic", "Its id and kind must be those that it was enrolled with."],
  protocol: ["Broken connections", "Turn off MQTT 5 and TLS in the device."],
  unsent: ["Answers that could not be sent", "Unplug the base station and plug it in again."],
};

export function Links({ links }: { links: LinkView[] }): JSX.Element {
  return (
    <Section title="Links" count={links.length}>
      <ul class="grid links">
        {links.map((link) => (
          <LinkCard key={link.name} {...link} />
        ))}
      </ul>
    </Section>
  );
}

function LinkCard({ name, transport, up, problem, detail, received, errors }: LinkView): JSX.Element {
  const title = linkTitle(name);
  const faults = (Object.entries(errors) as [Fault, number][]).sort(([, one], [, other]) => other - one);
  return (
    <li class="card stack" aria-label={title}>
      <div class="row">
        <div class="grow">
          <h3>{title}</h3>
          <small>
            {transport === "mqtt" ? "MQTT" : "Serial"}: {received} received,{" "}
            {faults.reduce((sum, [, count]) => sum + count, 0)} dropped
          </small>
        </div>
        <Badge
          tone={!up ? "bad" : problem ? "warning" : "good"}
          icon={!up ? "no-signal" : problem ? "warning" : "check"}
        >
          {!up ? "Down" : problem ? "Troubled" : "Up"}
        </Badge>
      </div>
      {problem && (
        <Callout tone={up ? "warning" : "bad"}>
          {problem}
          <Detail text={detail} />
        </Callout>
      )}
      {faults.map(([fault, count]) => (
        <div key={fault}>
          {ADVICE[fault][0]}: <strong>{count}</strong>
          <small>{ADVICE[fault][1]}</small>
        </div>
      ))}
    </li>
  );
}
