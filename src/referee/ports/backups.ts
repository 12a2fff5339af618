export type BackupReason = "mission" | "manual" | "upgrade";

export interface BackupView {
  /** Its file's name. */
  name: string;
  /** Rises with each backup, whatever the clock says. */
  number: number;
  date: string;
  reason: BackupReason;
  bytes: number;
  /** The name of the mission after which it was made. */
  mission?: string;
  /** It contains the order of a deck still in use, so it may not be downloaded or copied yet. */
  secret: boolean;
  /** Its file cannot be read. */
  damaged: boolean;
  /** Whether the second folder has it too. */
  copied: boolean;
}

export interface BackupsView {
  /** Newest first. */
  backups: BackupView[];
  keep: number;
  secondFolder?: string;
  problems: string[];
}

/** The backups, as the screens see them. */
export interface BackupService {
  view(): Promise<BackupsView>;
  /** Returns the new file's name. Throws a `Refusal`. */
  make(): Promise<string>;
  /** The path of a backup, for download. Throws a `Refusal` if it may not be downloaded. */
  release(name: string): string;
}
