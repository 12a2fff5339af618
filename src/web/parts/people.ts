import { listed } from "../../rules/words.ts";

export const alphabetically = new Intl.Collator(undefined, { numeric: true }).compare;

export const byName = (one: { name: string }, other: { name: string }): number => alphabetically(one.name, other.name);

const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Cold hands do not type accents. */
export function matches(text: string, typed: string): boolean {
  return plain(text).includes(plain(typed.trim()));
}

/** Whether somebody had not been withdrawn by `at` on the mission clock, or else by now. */
export function wasInField({ status, since }: { status: string; since: number }, at?: number): boolean {
  return status !== "withdrawn" || (at !== undefined && at < since);
}

/** In an order that no hit changes, so that a name stays where the thumb expects it. */
export function inTeams<One extends { name: string; team?: string }>(everyone: readonly One[]): [string, One[]][] {
  const teams = [...new Set(everyone.map(({ team }) => team))].sort();
  return teams.map((team) => [
    team ?? (teams.length > 1 ? "No team" : "Players"),
    everyone.filter((one) => one.team === team).sort(byName),
  ]);
}

const MAX_NAMED = 5;

/** `Mara, Voss and Ike`, or the first few and how many more. */
export function someOf(names: readonly string[]): string {
  return listed(names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), `${names.length - MAX_NAMED} more`] : names);
}
