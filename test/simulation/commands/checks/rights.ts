import { RIGHTS } from "../../../../src/referee/rights.ts";
import { BROKEN, fail } from "../failure.ts";

export const maySend = (role, type) => RIGHTS.command[type]?.includes(role) ?? false;

export function checkRights({ type, force }, role, { refusal }) {
  if (!maySend(role, type) && refusal?.code !== "forbidden") fail(BROKEN.rights, `a ${role} got to send ${type}`);
  if (force && !refusal && !RIGHTS.power["force it"].includes(role)) fail(BROKEN.rights, `a ${role} forced ${type}`);
}
