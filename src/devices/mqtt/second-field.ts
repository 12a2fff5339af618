import { Backlog } from "./backlog.ts";

/** The bridge puts this before each of the second field's topics. */
export const BRIDGED = "aftermath/second-field/";
/** `1` when the bridge connects, and `0` as its last will. */
export const BRIDGE_STATE = `${BRIDGED}state`;
/** What the daemon sends here comes back as `BRIDGED + PROBE`, behind every hit that waits on the second field. */
export const PROBE = "aftermath/probe";

/** Whether the bridge from a second field is up, and how old a hit may be that crosses it. */
export class SecondField {
  readonly backlog = new Backlog();
  isUp = false;

  changed(isUp: boolean): void {
    this.isUp = isUp;
    this.backlog.broke();
  }
}
