import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives the whole run one temporary folder, so that nothing stays of what test files share or a killed program leaves. */
export function setup() {
  const folder = mkdtempSync(join(tmpdir(), "aftermath-test-"));
  // Mosquitto and CUPS give up root.
  chmodSync(folder, 0o1777);
  process.env.TMPDIR = folder;
  // No test reaches another host, and Node 20 would read these at the start of every process.
  delete process.env.NODE_EXTRA_CA_CERTS;
  return () => rmSync(folder, { recursive: true, force: true });
}
