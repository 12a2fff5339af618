import type { JSX } from "preact";
import { type Armour, type Catalogue, itemById, itemName } from "../../rules/aftermath/catalogue.ts";
import type { GearView } from "../../rules/aftermath/views.ts";
import { bestArmour, clash } from "../../rules/aftermath/wearing.ts";
import type { Loadout as CheckedInWith } from "../../rules/aftermath/wounds.ts";
import { counted, nameKey } from "../../rules/words.ts";
import { ManyChoices } from "../parts/choices.tsx";
import { Stepper, Switch } from "../parts/field.tsx";
import { Callout, Reasons } from "../parts/page.tsx";
import type { Loadout, LoadoutProps } from "../shell/game.ts";
import { type Campaign, mission, state } from "../shell/live.ts";
import { Lives } from "./crew-orders.tsx";

function armourOf(catalogue: Catalogue, ids: readonly string[]): Armour[] {
  return ids.map((id) => itemById(catalogue, id)).filter((item) => item?.kind === "armour");
}

function gearOf({ characters }: Campaign, name: string): GearView[] {
  return characters.find((one) => nameKey(one.name) === nameKey(name))?.gear ?? [];
}

const flaw = ({ condition, packs }: GearView): string | undefined =>
  condition === "broken" ? "broken" : packs === 0 ? "no ammunition" : undefined;
const isWeapon = ({ packs }: GearView): boolean => packs !== undefined;
const ids = (pieces: GearView[]): string[] => pieces.map(({ item }) => item);

export function usualLoadout(campaign: Campaign, name: string, crew: boolean): Loadout {
  const { catalogue, loadouts, rules } = campaign.aftermath;
  const already = loadouts.find(({ character }) => character === name);
  if (crew) {
    const was = mission.value?.participants.find((one) => one.name === name)?.checkIn.loadout as
      | CheckedInWith
      | undefined;
    return { hits: was?.hits ?? rules.startingHits, wear: already?.wear ?? [], lives: was?.lives, held: was?.held };
  }
  if (already) return { wear: already.wear, carry: already.carry };
  return bestLoadout(catalogue, gearOf(campaign, name));
}

export function bestLoadout(catalogue: Catalogue, owned: GearView[]): Loadout {
  const usable = owned.filter((piece) => !flaw(piece));
  return {
    wear: bestArmour(armourOf(catalogue, ids(usable))).map(({ id }) => id),
    carry: ids(usable.filter(isWeapon)),
  };
}

/** `ownedThen` is their gear at an earlier check-in, when there is no costume left to check by eye. */
export function LoadoutPicker({
  name,
  crew,
  value,
  onChange,
  ownedThen,
}: LoadoutProps & { ownedThen?: GearView[] }): JSX.Element {
  const { catalogue } = state.value.aftermath;
  const { wear = [], carry = [], hits = 1 } = value;
  const owned = ownedThen ?? gearOf(state.value, name);
  const wardrobe = armourOf(catalogue, crew ? catalogue.items.map(({ id }) => id) : [...new Set(ids(owned))]);
  const reminders = armourOf(catalogue, wear).flatMap((item) =>
    item.needs ? `${item.name} needs ${item.needs}.` : [],
  );

  /** Putting one thing on takes off whatever it does not go with. */
  function dress(wanted: string[]): void {
    const worn: Armour[] = [];
    for (const item of armourOf(catalogue, wanted).reverse()) if (!clash([...worn, item])) worn.unshift(item);
    onChange({ ...value, wear: worn.map(({ id }) => id) });
  }

  const armour = (
    <ManyChoices
      label="Wears"
      value={wear}
      onChange={dress}
      options={wardrobe.map(({ id, name, absorbs }) => {
        const disabled = !crew && !owned.some((piece) => piece.item === id && !flaw(piece));
        return { value: id, label: name, detail: disabled ? "broken" : `absorbs ${absorbs}`, disabled };
      })}
    />
  );
  const weapons = owned.filter(isWeapon);
  return (
    <>
      {crew && (
        <>
          <div class="row steppers">
            <Stepper label="Hits" min={1} max={1000} value={hits} onChange={(hits) => onChange({ ...value, hits })} />
            <Lives value={value.lives ?? 0} onChange={(lives) => onChange({ ...value, lives: lives || null })} />
          </div>
          <Switch
            label="Hold them for a wave"
            hint="They wait off the field until a referee releases them."
            value={value.held ?? false}
            onChange={(held) => onChange({ ...value, held })}
          />
        </>
      )}
      {crew ? (
        <details open={wear.length > 0}>
          <summary>Lend armour</summary>
          {armour}
        </details>
      ) : (
        wardrobe.length > 0 && armour
      )}
      {reminders.length > 0 && !ownedThen && (
        <Callout tone="warning" icon="eye">
          <strong>Check by eye</strong>
          <Reasons reasons={reminders} />
        </Callout>
      )}
      {weapons.length > 0 && (
        <Weapons label="Carries" {...{ weapons, carry }} onChange={(carry) => onChange({ ...value, carry })} />
      )}
    </>
  );
}

/** A check-in names weapons by kind, and takes as many of each as it names, in the order they are owned. */
export function Weapons(props: {
  label: string;
  weapons: GearView[];
  carry: string[];
  onChange(carry: string[]): void;
}): JSX.Element {
  const { label, weapons, carry, onChange } = props;
  const usable = weapons.filter((piece) => !flaw(piece));
  const carried = usable.filter(
    (piece) =>
      usable.filter(({ item }) => item === piece.item).indexOf(piece) < carry.filter((id) => id === piece.item).length,
  );
  return (
    <ManyChoices
      label={label}
      value={carried.map(({ id }) => id)}
      onChange={(chosen) => onChange(ids(usable.filter(({ id }) => chosen.includes(id))))}
      options={weapons.map((piece) => ({
        value: piece.id,
        label: itemName(state.value.aftermath.catalogue, piece.item),
        detail: flaw(piece) ?? counted(piece.packs ?? 0, "pack"),
        disabled: flaw(piece) !== undefined,
      }))}
    />
  );
}
