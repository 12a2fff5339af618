import type { Store } from "../ports/store.ts";

const UNDO = Symbol("undo");

/** Gives what `work` gives or throws, and takes back all that it wrote. Memory is the caller's to put right. */
export function rolledBack<Result>(store: Store, work: () => Result): Result {
  let result: Result | undefined;
  const { campaign } = store.writes;
  try {
    store.atomically(() => {
      result = work();
      throw UNDO;
    });
  } catch (thrown) {
    if (thrown !== UNDO) throw thrown;
  } finally {
    // If these writes stayed counted, every screen would be sent the state, and a preview's would ask for it again.
    store.writes.campaign = campaign;
  }
  return result as Result;
}
