/** Settings as they were given, shaped as in the config file and with no defaults filled in. */
export type Tree = { [name: string]: unknown };

export const isTree = (value: unknown): value is Tree =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isBlank = (value: unknown): boolean =>
  value === null || value === undefined || (isTree(value) && Object.keys(value).length === 0);

/** Lays each patch over the last, as a JSON merge patch does: `null` removes a setting, and a list is replaced whole. */
export function patched(under: Tree, ...patches: Tree[]): Tree {
  const merged = new Map(Object.entries(under));
  for (const [name, value] of patches.flatMap((patch) => Object.entries(patch))) {
    const was = merged.get(name);
    if (value !== undefined) merged.set(name, isTree(value) ? patched(isTree(was) ? was : {}, value) : value);
  }
  return Object.fromEntries([...merged].filter(([, value]) => !isBlank(value)));
}

/** The patch that turns `was` into `now`. */
export function difference(was: Tree, now: Tree): Tree {
  const [before, after] = [new Map(Object.entries(was)), new Map(Object.entries(now))];
  const changes = [...new Set([...before.keys(), ...after.keys()])].flatMap((name): [string, unknown][] => {
    const [old, value] = [before.get(name), after.get(name)];
    if (!isTree(old) || !isTree(value ?? {}))
      return JSON.stringify(old) === JSON.stringify(value) ? [] : [[name, value ?? null]];
    const within = difference(old, (value ?? {}) as Tree);
    return isBlank(within) ? [] : [[name, within]];
  });
  return Object.fromEntries(changes);
}

export const sectionsOf = (tree: Tree, names: readonly string[]): Tree =>
  Object.fromEntries(Object.entries(tree).filter(([name]) => names.includes(name)));

/** An item of the catalogue is one setting, however many fields it has. */
const DEPTH = 3;

/** Each setting by its path, such as `rules.hitGraceMs` or `catalogue.weapons.crossbow`. */
export function settingsIn(tree: Tree, within: string[] = []): [path: string, value: unknown][] {
  return Object.entries(tree).flatMap(([name, value]): [string, unknown][] => {
    const path = [...within, name];
    if (isTree(value) && path.length < DEPTH) return settingsIn(value, path);
    return value === undefined ? [] : [[path.join("."), value]];
  });
}
