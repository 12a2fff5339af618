import { useState } from "preact/hooks";

const keyOf = (form: string): string => `draft ${form}`;
const fieldsOf = (form: string): Record<string, unknown> => JSON.parse(sessionStorage.getItem(keyOf(form)) ?? "{}");

/** Like `useState`, but the value outlasts Back, another screen and a reload, until its form's draft is discarded. */
export function useDraft<Value>(form: string, field: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (fieldsOf(form)[field] as Value | undefined) ?? initial);
  function change(next: Value): void {
    sessionStorage.setItem(keyOf(form), JSON.stringify({ ...fieldsOf(form), [field]: next }));
    setValue(next);
  }
  return [value, change];
}

export function discardDraft(form: string): void {
  sessionStorage.removeItem(keyOf(form));
}
