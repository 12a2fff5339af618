import type { JSX } from "preact";
import type { MissionView } from "../../../referee/views/mission.ts";
import type { ArmedView, WeaponView } from "../../../rules/aftermath/weapon-views.ts";
import { ConfirmDialog } from "../../parts/confirm.tsx";
import { openDialog } from "../../parts/dialog.tsx";
import { Section } from "../../parts/page.tsx";
import { mayCorrect } from "../../shell/missions.ts";
import { useQuery } from "../../shell/query.ts";
import { answerCommand, answerLabel, UnclearWarning, WeaponList } from "../table/weapon-list.tsx";

/** Which weapons were fired in a closed mission. A referee's answer amends it. */
export function PastWeapons({ mission }: { mission: MissionView }): JSX.Element | null {
  const { data: armed = [] } = useQuery<ArmedView[]>(`/api/games/aftermath/weapons?mission=${mission.id}`);
  const all = armed.flatMap(({ carried }) => carried);
  const amend = (character: string, weapon: WeaponView, fired: boolean): void =>
    openDialog((close) => (
      <ConfirmDialog
        mission={mission}
        title={fired ? "Fired after all?" : "Not fired after all?"}
        label={answerLabel(character, weapon, fired)}
        action={fired ? "Mark as fired" : "Not fired"}
        command={answerCommand(character, weapon, fired)}
        onClose={close}
      >
        <p>{answerLabel(character, weapon, fired)}.</p>
      </ConfirmDialog>
    ));
  if (all.length === 0) return null;
  return (
    <Section title="Weapons fired" count={`${all.filter(({ fired }) => fired).length} of ${all.length}`}>
      <UnclearWarning armed={armed} />
      <details>
        <summary>{mayCorrect(mission) ? "See or correct each weapon" : "See each weapon"}</summary>
        <WeaponList armed={armed} onAnswer={mayCorrect(mission) ? amend : undefined} />
      </details>
    </Section>
  );
}
