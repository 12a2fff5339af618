import type { WebSocket } from "ws";
import { type Phone, type PhoneMessage, phoneMessage } from "../referee/phones.ts";
import type { Credential } from "./credentials.ts";

export interface PhoneService {
  notice(id: number): void;
  hear(phone: Phone, message: PhoneMessage): void;
}

const WINDOW_MS = 250;
const POLICY_VIOLATION = 1008;

const isRefereesPhone = ({ kind, role }: Credential): boolean => kind === "device" && role === "referee";

function parse(text: string): PhoneMessage | undefined {
  try {
    return phoneMessage.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** Each message replaces the last, so of those that follow closely on one, only the newest is read. */
export function listenToPhone(socket: WebSocket, credential: Credential, phones: PhoneService): void {
  if (!isRefereesPhone(credential)) return;
  let unread: unknown;
  let timer: NodeJS.Timeout | undefined;

  function read(): void {
    timer = unread === undefined ? undefined : setTimeout(read, WINDOW_MS).unref();
    if (unread === undefined) return;
    const message = parse(String(unread));
    unread = undefined;
    if (message) phones.hear(credential, message);
    else socket.close(POLICY_VIOLATION);
  }

  socket.on("message", (data) => {
    unread = data;
    if (!timer) read();
  });
  socket.on("close", () => {
    read();
    clearTimeout(timer);
  });
}
