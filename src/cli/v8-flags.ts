// V8's defaults suit a machine with memory to spare. `npm run bench -- peer` shows what these flags change.
import { setFlagsFromString } from "node:v8";

/** To be called before the daemon's modules are loaded. */
export function tuneForStart(): void {
  // V8 would grow its young generation to 32 MB, a third of all the daemon's memory, and gain no speed by it.
  setFlagsFromString("--semi-space-growth-factor=1");
  // So small a generation is collected sooner than helper threads can be woken for it.
  setFlagsFromString("--no-parallel-scavenge");
  // The code of start-up runs once, and is not worth optimising.
  setFlagsFromString("--no-turbofan");
}

export function tuneForPlay(): void {
  setFlagsFromString("--turbofan");
  // V8 would let garbage pile up to several times what is in use, where there is the memory for that.
  setFlagsFromString("--heap-growing-percent=30");
  setFlagsFromString("--optimize-for-size");
}
