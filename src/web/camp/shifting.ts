import { useLayoutEffect, useState } from "preact/hooks";

const SHIFT_MS = 600;

/** A double tap must not check in whoever has moved up into the place of the one who arrived. */
export function useShifting(count: number): boolean {
  const [settled, setSettled] = useState(count);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(count), SHIFT_MS);
    return () => clearTimeout(timer);
  }, [count]);
  return count < settled;
}
