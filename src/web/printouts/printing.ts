import type { PrintingView, PrintOrder } from "../../referee/ports/printing.ts";
import { downloadFrom } from "../shell/api.ts";
import { type Query, useQuery } from "../shell/query.ts";

/** Longer than usual, because the daemon waits for CUPS before it answers. */
export const CUPS_TIMEOUT = { timeoutMs: 45_000 };

export function usePrinting(): Query<PrintingView> {
  return useQuery("/api/print", { everyMs: 2000 });
}

export function download({ what, ...choices }: PrintOrder): Promise<void> {
  const given = Object.entries(choices).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return downloadFrom(`/api/print/${what}.pdf?${new URLSearchParams(given)}`);
}
