import type { MissionView, ParticipantView } from "../../referee/views/mission.ts";

/** What every dialog that corrects one player's part in a mission is given. */
export interface CorrectionProps {
  mission: MissionView;
  participant: ParticipantView;
  /** Called once the correction has been made, after `onClose`. */
  onDone?(): void;
  onClose(): void;
}
