// Commands of console.c.
import { framed } from "./build.ts";
import { bytes } from "./compile.ts";

export const start = (uptime = 0, id = "h07") => `start ${bytes(id)} 3 ${uptime}`;
export const record = (type: string, by = "", sensor = 0) =>
  `record ${["hit", "shot", "touch", "release"].indexOf(type)} ${bytes(by)} ${sensor}`;
export const hit = record("hit", "13");
export const receive = (body: string) => `wire ${bytes(framed(body))}`;
