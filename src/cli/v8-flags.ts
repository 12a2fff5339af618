// V8's defaults suit a machine with memory to spare. `npm run bench -- peer` shows what these flags change.
import { setFlagsFromString } from "node:v8";

/** To be called before the daemon's modules are loaded. */
export function tuneForStart(): void {
  // V8 would grow its young generation to 32 MB, a third of all the daemon's memory, and gain no speed by it.
  setFlagsFromString("--semi-space-growth-factor=1");
  // So small a generation is collected sooner than helper threads can be woken for it.
  setFlagsFromString("--no-parallel-scavenge");
  // V8 would let garbage pile up to several times what is in use, where there is the memory for that.
  setFlagsFromString("--heap-growing-percent=30");
  // The code of start-up runs once. It is not worth compiling, and the memory that it leaves is given back.
  setFlagsFromString("--no-turbofan --no-sparkplug --optimize-for-size");
}

export function tuneForPlay(): void {
  // Under `--optimize-for-size`, each full collection would throw away the optimised code that handles a hit.
  setFlagsFromString("--turbofan --sparkplug --no-optimize-for-size");
  // The heap's limit is always at least 8 MB above what is in use, so collect when half of that is taken.
  setFlagsFromString("--incremental-marking-soft-trigger=50");
  // Node 20 would take many thousands of hits to optimise that code. Later versions have no such flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=8000");
}
