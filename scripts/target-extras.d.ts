// What the browsers in vite.config.ts have beyond ES2022.
interface ReadonlyArray<T> {
  findLast<S extends T>(predicate: (value: T, index: number) => value is S): S | undefined;
  findLast(predicate: (value: T, index: number) => unknown): T | undefined;
  findLastIndex(predicate: (value: T, index: number) => unknown): number;
}

interface Array<T> extends Pick<ReadonlyArray<T>, "findLast" | "findLastIndex"> {}
