// A program for install.sh, which sets `wifi` in a config file. The password comes on standard input.
import { readFileSync, writeFileSync } from "node:fs";
import { isMap, parseDocument } from "yaml";

const [file = "", name] = process.argv.slice(2);
const wifi = { name, password: readFileSync(0, "utf8") };
const text = readFileSync(file, "utf8");
const config = parseDocument(text);

// The text is edited in place where it can be, because the library moves the comments under an empty heading.
const entry = `wifi: { name: ${JSON.stringify(wifi.name)}, password: ${JSON.stringify(wifi.password)} }`;
const old = isMap(config.contents) ? config.contents.items.find(({ key }) => String(key) === "wifi") : undefined;
const edited = old?.value
  ? text.slice(0, old.key.range[0]) + entry + text.slice(text.slice(0, old.value.range[1]).trimEnd().length)
  : `${text}\n${entry}\n`;
config.set("wifi", wifi);
writeFileSync(file, parseDocument(edited).errors.length === 0 ? edited : config.toString());
