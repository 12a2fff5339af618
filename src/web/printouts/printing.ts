import type { ErrorBody } from "../../http/errors.ts";
import type { PrintingView, PrintOrder } from "../../referee/ports/printing.ts";
import { Failure } from "../shell/api.ts";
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

/** Fetched rather than linked, so that a refusal is shown instead of being saved as the file. */
export async function downloadFrom(path: string): Promise<void> {
  const lost = (): never => {
    throw new Failure({ code: "no-answer", message: "The Pi did not answer." });
  };
  const response = await fetch(path).catch(lost);
  if (!response.ok) throw new Failure(((await response.json().catch(lost)) as ErrorBody).error);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob().catch(lost));
  link.download = decodeURIComponent(response.headers.get("content-disposition")?.split("UTF-8''")[1] ?? "");
  link.click();
  // A phone may prompt before saving and read the blob only afterwards, so keep the URL alive for a while.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
