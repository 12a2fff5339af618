/** The fields of `now` that differ from `was`. Sending only these leaves somebody else's change to the rest alone. */
export function changedFields<Fields extends object>(was: Fields, now: Fields): Partial<Fields> {
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(was[key as keyof Fields]);
  return Object.fromEntries(Object.entries(now).filter(differs)) as Partial<Fields>;
}

export const isEmpty = (fields: object): boolean => Object.keys(fields).length === 0;

/** An emptied field is sent as `null`, because a command keeps whatever it is not given. */
export const numberOrNone = (typed: string): number | null => (typed === "" ? null : Number(typed));
