import type { JSX } from "preact";
import { itemById, itemName, SKILL_NAMES, type Skill } from "../../../rules/aftermath/catalogue.ts";
import { repair } from "../../../rules/aftermath/outcomes.ts";
import type { AftermathCharacter, GearView } from "../../../rules/aftermath/views.ts";
import { Button } from "../../parts/button.tsx";
import { openDialog } from "../../parts/dialog.tsx";
import { Section } from "../../parts/page.tsx";
import { state } from "../../shell/live.ts";
import { AttemptDialog, offersFor } from "./attempts.tsx";

interface Broken {
  owner: string;
  piece: GearView;
}

function skillFor({ item }: GearView): Skill {
  return itemById(state.value.aftermath.catalogue, item)?.kind === "armour" ? "armourRepair" : "weaponRepair";
}

export const isMendable = (piece: GearView): boolean =>
  piece.condition === "broken" && offersFor(skillFor(piece)).length > 0;

const titleOf = ({ owner, piece }: Broken): string =>
  `Repair ${owner}'s ${itemName(state.value.aftermath.catalogue, piece.item)}`;

export function RepairDialog({ owner, piece, onClose }: Broken & { onClose(): void }): JSX.Element {
  return (
    <AttemptDialog
      title={titleOf({ owner, piece })}
      question={`It gets one attempt, by someone with ${SKILL_NAMES[skillFor(piece)]}. Who tries?`}
      offers={offersFor(skillFor(piece))}
      worst={{ word: "destroyed", warning: "The chance that it is destroyed for good" }}
      outcomeOf={(card) => repair(piece, card)}
      commandFor={({ name, kit }) => ({
        ...{ type: "repair", repairer: name, owner },
        ...{ item: piece.item, gear: piece.id, kit: kit?.id },
      })}
      settledBy={({ kind, gear }) => kind === "repair" && gear === piece.id}
      onClose={onClose}
    />
  );
}

function BrokenRow({ owner, piece }: Broken): JSX.Element {
  const mendable = isMendable(piece);
  return (
    <li class="item">
      <span class="grow">
        <strong>{itemName(state.value.aftermath.catalogue, piece.item)}</strong>
        <small>
          {mendable ? "A failure destroys it. It may wait." : `Nobody who is up has ${SKILL_NAMES[skillFor(piece)]}.`}
        </small>
      </span>
      {mendable && (
        <Button
          icon="wrench"
          label={titleOf({ owner, piece })}
          onClick={() => openDialog((close) => <RepairDialog owner={owner} piece={piece} onClose={close} />)}
        >
          Repair
        </Button>
      )}
    </li>
  );
}

export function Repairs({ owner }: { owner: AftermathCharacter }): JSX.Element | null {
  const broken = owner.gear.filter(({ condition }) => condition === "broken");
  if (broken.length === 0) return null;
  return (
    <Section title="Repairs" count={`${broken.length} broken`}>
      <ul class="list">
        {broken.map((piece) => (
          <BrokenRow key={piece.id} owner={owner.name} piece={piece} />
        ))}
      </ul>
    </Section>
  );
}
