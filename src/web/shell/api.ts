import type { ErrorBody } from "../../http/errors.ts";
import { localTimeOf } from "../../rules/dates.ts";

const TIMEOUT_MS = 6000;
export const NO_ANSWER = "no-answer";

/** Why a request did not succeed, in words for a volunteer. */
export class Failure extends Error {
  readonly code: string;
  readonly reasons: string[];

  constructor({ code, message, reasons = [] }: ErrorBody["error"]) {
    // The daemon's message ends with its reasons, which a screen lists instead.
    super(message.replace(reasons.join(" "), "").trim());
    this.code = code;
    this.reasons = reasons;
  }

  /** The same request may work later. */
  get passing(): boolean {
    return [NO_ANSWER, "not-stored", "too-many", "not-signed-in", "gap-unknown"].includes(this.code);
  }
}

/** The Pi has no clock battery, so it dates its records by a referee's phone. */
function localTime(): string {
  return new Date(localTimeOf(new Date())).toISOString().slice(0, 19);
}

export interface RequestOptions {
  /** The default is POST with a body, and GET without. */
  method?: string;
  /** A file goes as it is, and anything else as JSON. */
  body?: unknown;
  timeoutMs?: number;
}

/** Gives the JSON of the answer, or throws a `Failure`. */
export async function request<Result>(path: string, options: RequestOptions = {}): Promise<Result> {
  const { body, method = body === undefined ? "GET" : "POST", timeoutMs = TIMEOUT_MS } = options;
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    const response = await fetch(path, {
      method,
      headers: { "X-Local-Time": localTime(), ...(body === undefined ? {} : { "Content-Type": type }) },
      body: isFile ? body : JSON.stringify(body),
      signal: timeout.signal,
    });
    const answer = await response.json();
    if (response.ok) return answer;
    throw new Failure((answer as ErrorBody).error);
  } catch (error) {
    if (!(error instanceof Failure)) throw new Failure({ code: NO_ANSWER, message: "The Pi did not answer." });
    if (error.code === "not-signed-in") location.assign("/pair");
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
