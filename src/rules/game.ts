import type { z } from "zod";
import type { CampaignLog } from "./campaign-log/campaign-log.ts";
import type { FoldedTable } from "./campaign-log/folded-table.ts";
import type { Chance } from "./chance.ts";
import type { Answer, Command } from "./command.ts";
import type { Rulebook, Settings } from "./house-rules.ts";
import type { Draft, Moment } from "./journal.ts";
import type { Records } from "./records.ts";
import type { Tree } from "./settings-tree.ts";
import type { Signal } from "./signal.ts";
import type { Phase } from "./timeline/mission-clock.ts";
import type { Participant } from "./timeline/roster.ts";
import type { TimedEntry } from "./timeline/timed-entry.ts";
import type { Timeline } from "./timeline/timeline.ts";
import type { Fight } from "./timeline/track.ts";

export type { Phase };

/** How a participant is doing, in a form that suits every game. Times are milliseconds on the mission clock. */
export interface Standing {
  status: string;
  signal: Signal;
  since: number;
  /** A helmet is told these in any game. All four are 0 in one that does not count them. */
  hits: number;
  maxHits: number;
  armour: number;
  maxArmour: number;
  hitsTaken: number;
  /** What the referee should call out or see to. */
  callout?: string;
  tendedBy?: string;
  /** Anything else that the board should say of them: "2 lives left". */
  remark?: string;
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
  describe(timed: TimedEntry, now: number): { what?: string; effect?: string };
  /** Given the characters that a new entry names, the others whose standing it may change. */
  affectedBy?(named: ReadonlySet<string>): Iterable<string>;
}

/** The types that one game plays with. */
export interface Parts {
  rulebook: Rulebook;
  /** The game's own fields of `mission.join`. */
  choices: object;
  loadout: unknown;
  fighter: unknown;
  play: Play;
}

/** A mission, as its game sees it. */
export interface MissionInPlay<P extends Parts = Parts> {
  readonly id: number;
  readonly name: string;
  /** Local date and time. */
  readonly date: string;
  readonly phase: Phase;
  readonly underWay: boolean;
  /** It leaves no trace in the campaign, so its game settles nothing. */
  readonly practice: boolean;
  readonly paper: boolean;
  readonly rulebook: P["rulebook"];
  readonly timeline: Timeline<P["loadout"], P["fighter"]>;
  readonly participants: readonly Participant<P["loadout"]>[];
  readonly play: P["play"];
  /** Milliseconds on the mission clock. */
  readonly now: number;
  find(name: string): Participant<P["loadout"]> | undefined;
  /** Refuses a name that is not in the mission. */
  participant(name: string): Participant<P["loadout"]>;
  /** By the character's id, which no renaming changes. */
  playing(character: number): Participant<P["loadout"]> | undefined;
}

/** What a game's commands and views work with. */
export interface GameContext<P extends Parts = Parts> {
  records: Records;
  /** The only way to change a character or an item. */
  log: CampaignLog;
  chance: Chance;
  /** Today's. A mission has its own. */
  rulebook: P["rulebook"];
  /** The mission that the command names, or else the latest, if it is of this game. */
  mission?: MissionInPlay<P>;
  /** Who is acting, and the local date and time for the record. */
  author: string;
  date: string;
  /** If it is a player who is acting, their id. */
  player?: number;
  /** Adds to the mission's journal, `at` seconds on its clock or now. Several entries can be voided as one. */
  record(drafts: Draft | Draft[], at?: number): Answer;
  /** Where `record` would put an entry. */
  momentOf(at?: number): Moment;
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
}

export type Enlisted<P extends Parts = Parts> = Pick<Participant<P["loadout"]>, "name" | "character" | "loadout"> & {
  reminders: string[];
};

export interface CharacterView {
  name: string;
  game: string;
  id: number;
}

export interface Query<P extends Parts = Parts> {
  about: string;
  /** It reads the whole campaign, so the daemon answers it in the background. */
  long?: boolean;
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
  /** The plain tables that are folded from the campaign's log, each after those that it refers to. */
  tables: readonly FoldedTable[];
  /** How to read what it has stored. A field that an older version did not write gets the value that it had then. */
  stored: { rulebook: z.ZodType<P["rulebook"]>; loadout: z.ZodType<P["loadout"]>; report: z.ZodType };
  /** What no backup may take out of the daemon yet, and whether a backup holds one such secret. */
  secrets?: { kept(records: Records): string[]; isIn(backup: Records, secret: string): boolean };

  /** The id of the character who has this name today. */
  idOf(records: Records, name: string): number | undefined;
  /** Refuses those of these settings, which are in force, that the stored campaign cannot live with. `was` held until now. */
  audit?(context: GameContext<P>, settings: Tree, was: P["rulebook"]): void;
  /** Settings that bring back what the campaign still needs of its `earlier` rulebooks, which come latest first. */
  recover?(context: GameContext<P>, earlier: Iterable<P["rulebook"]>): Tree[];
  /** Its own sections of the settings, as they must have been to give this rulebook. */
  sectionsOf?(rulebook: P["rulebook"]): Tree;
  /** With `was`, the same character's check-in is being corrected, and whatever is not chosen anew stays. */
  enlist(context: GameContext<P>, joining: Joining & P["choices"], was?: Participant<P["loadout"]>): Enlisted<P>;
  /** What somebody chose for the `last` mission, as far as they can choose it again. */
  choicesAgain?(context: GameContext<P>, was: Participant<P["loadout"]>, last: MissionInPlay<P>): P["choices"];
  /** What a referee should know before the start, and of an end that has just been recorded. Neither refuses it. */
  cautionsAtStart?(context: GameContext<P>): string[];
  cautionsAtEnd?(context: GameContext<P>): string[];
  /** The body hits that a loadout sets out with, in a game that counts them. */
  hitsIn?(loadout: P["loadout"]): number;
  /** A loadout in words, if there is anything to say of it. */
  loadoutText?(loadout: P["loadout"], rulebook: P["rulebook"]): string;
  /** The die to roll and store with each hit, if the game needs one. */
  hitDie?: number;
  /** The entry for a shot that a person reports, if the game makes more of it than that somebody fired. */
  shot?(context: GameContext<P>, by: Participant<P["loadout"]>, shot: { weapon?: string; afterEnd: boolean }): Draft;
  fight(rulebook: P["rulebook"]): Fight<P["loadout"], P["fighter"]>;
  play(timeline: Timeline<P["loadout"], P["fighter"]>, rulebook: P["rulebook"]): P["play"];

  /** Brings the campaign's log into line with the mission's journal, in any phase. Gives what the referee should know. */
  settle(context: GameContext<P>): string[];
  /** What has become of a participant since the end, where that differs from how the field left them. */
  sinceEnd?(context: GameContext<P>, participant: Participant<P["loadout"]>): Partial<Standing> | undefined;
  /** What brought that about, in order. */
  changesSinceEnd?(context: GameContext<P>, participant: Participant<P["loadout"]>): LaterChange[];
  /** What stands in an ended mission, though a later correction means that it should not have happened. */
  inconsistencies?(context: GameContext<P>): string[];
  /** Refuses the close while something is owed. */
  requireClosable?(context: GameContext<P>, force?: boolean): void;
  closing?(context: GameContext<P>): Closing;
  checksOwed?(context: GameContext<P>): number;

  /** The game's characters as the tables have them, and one of them as a mission under way has left them. */
  characters(context: GameContext<P>, ids?: readonly number[]): CharacterView[];
  live(character: CharacterView, mission: MissionInPlay<P>, playingAs: string): CharacterView;
  /** The characters whose views show a row of a folded table, or have shown it. */
  charactersWith(context: GameContext<P>, row: { target: string; row: number }): number[];
  /** The game's top-level keys in the state. */
  view(context: GameContext<P>, characters: CharacterView[]): object;
  /** One line about a character, for the terminal. */
  summary(character: CharacterView): string;
  /** Its part of a report in words, for the terminal. */
  account?(report: unknown): string[];
  /** The game's own part of a mission's report, from that mission's entries alone. */
  report(context: GameContext<P>): unknown;
  /** What the base camp display shows of an ended mission. */
  show?(context: GameContext<P>): GameShow;
  /** What its own commands have changed in the mission since the close. */
  amendments?(context: GameContext<P>): Amendment[];
}

export interface ShownDraw {
  id: number;
  title: string;
  cards: string[];
  stakes: string;
  result: string;
  tone: "good" | "plain" | "bad";
}

export interface GameShow {
  /** In the order in which they were drawn. */
  draws: ShownDraw[];
  dead: { name: string; fate?: string }[];
}

/** One change to a mission after its close. */
export interface Amendment {
  date: string;
  text: string;
  author?: string;
  reason?: string;
}

/** What people should know before they close a mission. None of it refuses the close. */
export interface Closing {
  /** What the screens want answered first, each as a phrase: "3 weapons to ask about". */
  questions: string[];
  /** What the close makes final, each as a sentence. */
  final: string[];
}

/** Something that changed a participant after the end, and is not in the mission's journal. */
export interface LaterChange {
  text: string;
  effect: string;
  author?: string;
  reason?: string;
}
