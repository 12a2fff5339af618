import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Item, pointsOf, type Skills } from "../../../rules/aftermath/catalogue.ts";
import { counted, nameKey } from "../../../rules/words.ts";
import { Button, useOnce } from "../../parts/button.tsx";
import { ManyChoices, type Option } from "../../parts/choices.tsx";
import { Field, Stepper } from "../../parts/field.tsx";
import { Page, Section } from "../../parts/page.tsx";
import { joined } from "../../parts/people.ts";
import { send } from "../../shell/commands.tsx";
import { discardDraft, useDraft } from "../../shell/draft.ts";
import { state } from "../../shell/live.ts";
import { navigate } from "../../shell/router.tsx";
import { SkillChoices } from "./skill-choices.tsx";
import { characterPath, itemText } from "./words.ts";

const MAX_KITS = 10;
const FORM = "campaign character";

const priceOf = ({ points }: Item): string | false => points > 0 && counted(points, "point");

export function Builder(): JSX.Element {
  const { characters, aftermath } = state.value;
  const { catalogue, rules, players } = aftermath;
  const [name, setName] = useDraft(FORM, "name", "");
  const [player, setPlayer] = useDraft(FORM, "player", "");
  const [biography, setBiography] = useDraft(FORM, "biography", "");
  const [hits, setHits] = useDraft(FORM, "hits", rules.startingHits);
  const [skills, setSkills] = useDraft<Skills>(FORM, "skills", { medical: 0, weaponRepair: 0, armourRepair: 0 });
  const [gear, setGear] = useDraft<string[]>(FORM, "gear", []);
  const [made, setMade] = useState(false);
  const [once, busy] = useOnce();
  const points = pointsOf(catalogue, skills, gear);
  const left = rules.pointBudget === null ? undefined : rules.pointBudget - points;
  const over = left !== undefined && left < 0;

  // The answer and the live state race, and the page needs the id that only the state has.
  const namesake = characters.find((one) => nameKey(one.name) === nameKey(name));
  useEffect(() => {
    if (made && namesake) navigate(characterPath(namesake), { replace: true });
    if (made) scrollTo(0, 0);
  }, [made, namesake]);

  async function create(): Promise<void> {
    const fields = { name, player: player.trim() || undefined, biography, hits, skills, gear };
    if (!(await send({ type: "character.create", ...fields }, { label: `${name} is created` }))) return;
    discardDraft(FORM);
    setMade(true);
  }
  const submit = (event: Event): void => {
    event.preventDefault();
    void once(create);
  };
  const itemsOfKind = (kind: Item["kind"]): Item[] => catalogue.items.filter((item) => item.kind === kind);
  const option = (item: Item): Option<string> => ({
    value: item.id,
    label: item.name,
    detail: joined(priceOf(item), item.kind === "weapon" ? item.grade : itemText(item)),
  });

  return (
    <Page title="New character" lead="Only the name is needed.">
      <form class="stack" onSubmit={submit}>
        <Field
          label="Character's name"
          hint={namesake && !busy && !made ? `There is a ${namesake.name} already. Choose another name.` : undefined}
          value={name}
          onChange={setName}
          required
        />
        <Field label="Player's name" value={player} onChange={setPlayer} suggestions={players} />
        <Field label="Biography" value={biography} onChange={setBiography} lines={3} most={10_000} />
        <Stepper
          label="Body hits"
          hint={`The house rule is ${rules.startingHits}.`}
          value={hits}
          onChange={setHits}
          min={1}
          max={1000}
        />
        <Section title="Skills">
          <small>The level is the number of cards that the character draws.</small>
          <SkillChoices value={skills} onChange={setSkills} prices={catalogue.skills} />
        </Section>
        <Section title="Gear">
          <div class="shelf broad">
            <ManyChoices
              label="Armour"
              hint="One item per slot can be worn at a time."
              options={itemsOfKind("armour").map(option)}
              value={gear}
              onChange={setGear}
            />
          </div>
          <div class="shelf">
            <ManyChoices
              label="Weapons"
              hint="Each comes with one ammunition pack. A better grade breaks less often."
              options={itemsOfKind("weapon").map(option)}
              value={gear}
              onChange={setGear}
            />
          </div>
          <div class="grid">
            {itemsOfKind("kit").map((kit) => (
              <Stepper
                key={kit.id}
                label={kit.name}
                hint={joined(priceOf(kit), itemText(kit))}
                value={gear.filter((id) => id === kit.id).length}
                onChange={(count) => setGear([...gear.filter((id) => id !== kit.id), ...Array(count).fill(kit.id)])}
                max={MAX_KITS}
              />
            ))}
          </div>
        </Section>
        <div class={`bill card row ${over ? "bad" : ""}`}>
          <p class="grow" role="status">
            <strong>
              {left === undefined ? counted(points, "point") : `${points} of ${rules.pointBudget} points`}
            </strong>
            <small>
              {left === undefined ? "No budget is set" : over ? `${-left} over the budget` : `${left} left to spend`}
            </small>
          </p>
          <Button submit kind="primary" disabled={over} busy={busy || made}>
            Create
          </Button>
        </div>
      </form>
    </Page>
  );
}
