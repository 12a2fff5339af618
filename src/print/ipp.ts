import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";

// `lpstat` cannot tell a job that printed from one that was aborted, so CUPS is asked in its own protocol (RFC 8010).

const OPERATIONS = { job: 0x0009, printer: 0x000b };
const TAGS = { operation: 0x01, end: 0x03, lastOfGroups: 0x0f, lastOfNumbers: 0x23, keyword: 0x44, uri: 0x45 };
const [CHARSET, LANGUAGE] = [0x47, 0x48];
const NOT_FOUND = 0x0406;
const TIMEOUT_MS = 5000;
const MAX_ANSWER_BYTES = 1 << 16;

/** Every value of each attribute, as text. */
export type Attributes = Map<string, string[]>;

function attribute(tag: number, name: string, value: string): Buffer {
  const sized = (text: string): Buffer => {
    const bytes = Buffer.from(text);
    return Buffer.concat([Buffer.of(bytes.length >> 8, bytes.length & 0xff), bytes]);
  };
  return Buffer.concat([Buffer.of(tag), sized(name), sized(value)]);
}

function attributesIn(answer: Buffer): Attributes {
  const found: Attributes = new Map();
  let [at, name] = [8, ""];
  const sized = (): Buffer => {
    const start = at + 2;
    at = start + answer.readUInt16BE(at);
    return answer.subarray(start, at);
  };
  for (let tag = answer.readUInt8(at++); tag !== TAGS.end; tag = answer.readUInt8(at++)) {
    if (tag <= TAGS.lastOfGroups) continue;
    // A further value of the same attribute has no name.
    name = sized().toString() || name;
    const value = sized();
    const isNumber = tag <= TAGS.lastOfNumbers && value.length > 0;
    found.set(name, [...(found.get(name) ?? []), isNumber ? `${value.readIntBE(0, value.length)}` : value.toString()]);
  }
  return found;
}

async function post(server: string, body: Buffer): Promise<Buffer> {
  const url = new URL(`http://${server.startsWith("/") ? "localhost" : server}`);
  url.port ||= "631";
  const sent = request(url, {
    method: "POST",
    socketPath: server.startsWith("/") ? server : undefined,
    headers: { "content-type": "application/ipp" },
    agent: false,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).end(body);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  let answer = Buffer.alloc(0);
  for await (const chunk of response) {
    answer = Buffer.concat([answer, chunk]);
    if (answer.length > MAX_ANSWER_BYTES) throw new Error("its answer is too long");
  }
  if (response.statusCode !== 200) throw new Error(`it answered with HTTP status ${response.statusCode}`);
  return answer;
}

/** Asks about a job by its number or a printer by its name. Gives nothing if CUPS has no such thing. */
export async function ask(
  server: string,
  about: keyof typeof OPERATIONS,
  id: string | number,
  wanted: string[],
): Promise<Attributes | undefined> {
  const answer = await post(
    server,
    Buffer.concat([
      Buffer.of(1, 1, 0, OPERATIONS[about], 0, 0, 0, 1, TAGS.operation),
      attribute(CHARSET, "attributes-charset", "utf-8"),
      attribute(LANGUAGE, "attributes-natural-language", "en"),
      attribute(TAGS.uri, `${about}-uri`, `ipp://localhost/${about}s/${encodeURIComponent(id)}`),
      ...wanted.map((name, place) => attribute(TAGS.keyword, place === 0 ? "requested-attributes" : "", name)),
      Buffer.of(TAGS.end),
    ]),
  );
  const status = answer.readUInt16BE(2);
  if (status === NOT_FOUND) return undefined;
  const attributes = attributesIn(answer);
  if (status > 0xff) throw new Error(attributes.get("status-message")?.[0] ?? `it answered with status ${status}`);
  return attributes;
}
