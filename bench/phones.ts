// Players' phones, in a process of their own. Each asks as its page does, and for all that it may at one time or another.
import { sleep } from "./processes.ts";

const [url, ...secrets] = process.argv.slice(2);

async function phone(secret: string, place: number): Promise<void> {
  async function ask(path: string, body?: object): Promise<void> {
    const headers = { authorization: `Bearer ${secret}`, ...(body && { "content-type": "application/json" }) };
    const response = await fetch(`${url}/api/${path}`, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    await response.arrayBuffer();
  }
  const character = `character=Veteran ${place}`;
  await sleep((5000 * place) / secrets.length);
  for (let round = 0; ; round++) {
    await Promise.all([ask("mine"), ask(`mine/record?${character}`), sleep(5000)]);
    if (round !== place % 6) continue;
    await ask("commands", { type: "character.propose", name: `Recruit ${place}`, gear: ["revolver"] });
    void ask(`mine/${place % 2 ? "slip.pdf" : "story"}?${character}&mission=1`);
  }
}

await Promise.all(secrets.map(phone));
