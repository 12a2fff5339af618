// Fails if the browser bundle uses what the oldest browsers in vite.config.ts lack. Vite adds no polyfills.
// The screens import types from the daemon, which may use all that Node has, so only the bundle's files are judged.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { build } from "vite";

/** TypeScript's types for the DOM and for regular expressions have no versions, so the likely slips are named. */
const TOO_NEW =
  /\(\?<[=!]|AbortSignal\.(timeout|any)|URL\.(canParse|parse)\b|\.(requestSubmit|checkVisibility|showPicker|showPopover|startViewTransition)\(|requestIdleCallback/g;

/** Biome's `useBaseline` refuses the newest CSS. These came after the target, and are old enough to pass it. */
const TOO_NEW_CSS =
  /color-mix\(|light-dark\(|@container|container-type|\dcq[whib]\b|\dr?lh\b|subgrid|@property|@scope|@starting-style|:(modal|popover-open|user-(in)?valid)|overflow(-[xy])?: *clip|content-visibility/g;

const { output } = await build({ logLevel: "warn", build: { write: false, minify: false } });
const modules = new Map(output.flatMap((file) => Object.entries(file.modules ?? {})));

const types = spawnSync("tsc", ["-p", "src/web/tsconfig.target.json", "--pretty", "false"], { encoding: "utf8" });
if (types.error) throw types.error;
const typeFaults = types.stdout.split("\n").filter((line) => {
  const file = /^(\S+\.tsx?)\(\d+,\d+\): error/.exec(line)?.[1];
  return file ? modules.has(resolve(file)) : /\berror TS\d+/.test(line);
});
const namedFaults = [...modules].flatMap(([file, { code }]) =>
  (code?.match(TOO_NEW) ?? []).map((found) => `${file}: ${found}`),
);

const styleFaults = output
  .filter(({ fileName }) => fileName.endsWith(".css"))
  .flatMap(({ source }) => (String(source).match(TOO_NEW_CSS) ?? []).map((found) => `a stylesheet: ${found}`));

const faults = [...typeFaults, ...namedFaults, ...styleFaults];
if (faults.length > 0) {
  console.error(`These are in the browser bundle, and too new for its target:\n${faults.join("\n")}`);
  process.exitCode = 1;
}
