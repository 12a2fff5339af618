import type { Settings } from "../../rules/house-rules.ts";
import { settingsIn, type Tree } from "../../rules/settings-tree.ts";
import type { Referee } from "../referee.ts";
import { type SettingsRow, settingsTable } from "../settings/club-settings.ts";

const LATEST_CHANGES = 100;

export interface SettingsView {
  /** Today's house rules and gear, with their defaults. */
  inForce: Settings;
  /** Only what has been set, shaped as in the config. */
  given: Tree;
  /** The paths of those that the config file gives. */
  fixed: string[];
  /** The latest first. */
  changes: Omit<SettingsRow, "id" | "chosen" | "fromConfig">[];
}

export function settingsView({ club, store }: Referee): SettingsView {
  return {
    inForce: club.games,
    given: club.tree,
    fixed: settingsIn(club.fixed ?? {}).map(([path]) => path),
    changes: settingsTable(store)
      .latest(LATEST_CHANGES)
      .map(({ date, author, reason, change }) => ({ date, author, reason, change }))
      .filter(({ change }) => Object.keys(change).length > 0),
  };
}
