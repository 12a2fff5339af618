import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A path within the installed package. This file is one folder below its root, in the source and once it is built. */
export const inPackage = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const PACKAGE: { version: string; description: string } = JSON.parse(
  readFileSync(inPackage("package.json"), "utf8"),
);
