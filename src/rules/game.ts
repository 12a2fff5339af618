import type { z } from "zod";
import type { Chance } from "./chance.ts";
import type { Answer, Command, Role } from "./command.ts";
import type { Rulebook, Settings } from "./house-rules.ts";
import type { Draft } from "./journal.ts";
import type { Records } from "./records.ts";
import type { Signal } from "./signal.ts";
import type { TimedEntry } from "./timeline/timed-entry.ts";
import type { Participant, Timeline } from "./timeline/timeline.ts";
import type { Fight } from "./timeline/track.ts";

export type Phase = "setup" | "running" | "paused" | "aftermath" | "closed";

/** How a participant is doing, in a form that suits every game. Times are milliseconds on the mission clock. */
export interface Standing {
  status: string;
  signal: Signal;
  since: number;
  /** All four are 0 in a game that does not count them. */
  hits: number;
  maxHits: number;
  armour: number;
  maxArmour: number;
  hitsTaken: number;
  /** What the referee should call out or see to. */
  callout?: string;
  tendedBy?: string;
  countdown?: { label: string; until: number };
  /** When time alone will next change this. */
  changesAt?: number;
}

/** A change of status. */
export interface Turn {
  at: number;
  status: string;
  signal: Signal;
  /** What brought it about, as a phrase: "shot by Voss". */
  cause: string;
  /** Absent when time alone did. */
  event?: string;
}

/** A game's reading of one timeline. */
export interface Play {
  standing(name: string, now: number): Standing;
  turns(name: string, now: number): Turn[];
  /** What a scored or wasted hit did, or what one of the game's own entries says and did. */
  tell(timed: TimedEntry, now: number): { what?: string; effect?: string };
  /** Hears whom a new entry names, and gives those besides its target whose standing it may change. */
  affectedBy?(named: ReadonlySet<string>): Iterable<string>;
}

/** The types that one game plays with. */
export interface Parts {
  rulebook: Rulebook;
  kit: unknown;
  fighter: unknown;
  play: Play;
}

/** The latest mission, as its game sees it. */
export interface MissionInPlay<P extends Parts = Parts> {
  readonly id: number;
  readonly name: string;
  readonly phase: Phase;
  readonly rulebook: P["rulebook"];
  readonly timeline: Timeline<P["kit"], P["fighter"]>;
  readonly play: P["play"];
  /** Milliseconds on the mission clock. */
  readonly now: number;
  find(name: string): Participant<P["kit"]> | undefined;
  /** Refuses a name that is not in the mission. */
  participant(name: string): Participant<P["kit"]>;
}

/** What a game's commands and views work with. */
export interface GameContext<P extends Parts = Parts> {
  records: Records;
  chance: Chance;
  /** Today's, from the config. A mission has its own. */
  rulebook: P["rulebook"];
  /** The latest mission, if it is of this game. */
  mission?: MissionInPlay<P>;
  /** Who is acting, and the local date and time for the record. */
  author: string;
  date: string;
  /** Adds an entry to the mission's journal, `at` seconds on its clock or now. */
  record(draft: Draft, at?: number): Answer;
  /** To be called before the first card: from then on late events are held. Refuses while any may still come. */
  seal(force?: boolean): void;
  /** Refuses a name that a character of any game has. */
  requireFreeName(name: string): void;
  /** Refuses a name that this game does not know, saying which game does if any. */
  refuseStranger(name: string): never;
}

export interface Joining {
  character: string;
  crew?: boolean;
  hits?: number;
  wear?: string[];
  carry?: string[];
}

export interface CharacterView {
  name: string;
  game: string;
  id: number;
}

export interface Query<P extends Parts = Parts> {
  about: string;
  role: Role;
  run(context: GameContext<P>, name: string): unknown;
}

/** All that the rest of the program knows of a game. */
export interface Game<P extends Parts = Parts> {
  id: string;
  title: string;
  /** The game's words for the screens and pages that every game shares. */
  words: { referee: string; camp: string; afterwards: string; fallen: string; nobodyFallen: string };
  /** The statuses that the base camp display may show. */
  announced: readonly string[];
  /** Its settings under `rules:` in the config, and its own sections there. */
  houseRules: z.ZodRawShape;
  sections: z.ZodRawShape;
  rulebook(settings: Settings, records: Records): P["rulebook"];
  commands: readonly Command<GameContext<P>>[];
  queries: Record<string, Query<P>>;

  knows(records: Records, name: string): boolean;
  /** Refuses a config that the stored campaign cannot live with. */
  audit?(context: GameContext<P>): void;
  enlist(
    context: GameContext<P>,
    joining: Joining,
  ): Pick<Participant<P["kit"]>, "name" | "character" | "kit"> & { reminders: string[] };
  /** The die to roll and store with each hit, if the game needs one. */
  hitDie?: number;
  /** Checks the weapon that a shot names, and gives its id. */
  weaponFor?(context: GameContext<P>, participant: Participant<P["kit"]>, weapon: string): string;
  fight(rulebook: P["rulebook"]): Fight<P["kit"], P["fighter"]>;
  play(timeline: Timeline<P["kit"], P["fighter"]>, rulebook: P["rulebook"]): P["play"];

  /** Writes the outcome into the campaign, at the end and after each later change. Gives what no longer fits. */
  settle?(context: GameContext<P>): string[];
  /** Undoes `settle`, when the end is voided before the first card. */
  unsettle?(context: GameContext<P>): void;
  /** Refuses while something is owed, else tidies up. */
  close?(context: GameContext<P>, force?: boolean): void;
  checksOwed?(context: GameContext<P>): number;

  /** The game's characters as the tables have them, and one of them as a mission under way has left them. */
  characters(context: GameContext<P>): CharacterView[];
  live(character: CharacterView, mission: MissionInPlay<P>, playingAs: string): CharacterView;
  /** The game's top-level keys in the state. */
  view(context: GameContext<P>, characters: CharacterView[]): object;
  /** One line about a character, for the terminal. */
  summary(character: CharacterView): string;
  /** Its part of a report in words, for the terminal. */
  account?(report: unknown): string[];
  /** The game's own part of a mission's report. */
  report(context: GameContext<P>, live: (character: CharacterView) => CharacterView): unknown;
}
