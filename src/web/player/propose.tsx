import type { JSX } from "preact";
import { CharacterForm, type NewCharacter } from "../aftermath/campaign/character-form.tsx";
import { Dialog, openDialog } from "../parts/dialog.tsx";
import { Field } from "../parts/field.tsx";
import { Page } from "../parts/page.tsx";
import { discardDraft, useDraft } from "../shell/draft.ts";
import { navigate } from "../shell/router.tsx";
import { BackHome } from "./back-home.tsx";
import type { OwnProps } from "./home.tsx";
import { ownPath, sendOwn } from "./own.ts";

const SENT = "Sent. A marshal will look at it";

export function ProposeCharacter({ mine: { player, proposals }, rulebook }: OwnProps): JSX.Element {
  const form = `${player}'s new character`;
  async function propose(fields: NewCharacter): Promise<void> {
    if (!(await sendOwn({ type: "character.propose", ...fields }, SENT))) return;
    discardDraft(form);
    navigate(ownPath());
  }
  const start = proposals.find(({ character }) => character === undefined);
  return (
    <Page title="New character" lead="They can play once a marshal has approved them." actions={<BackHome />}>
      <CharacterForm {...{ form, rulebook, start }} action="Send" onSubmit={propose} />
    </Page>
  );
}

function BiographyDialog({
  character,
  was,
  onClose,
}: {
  character: string;
  was: string;
  onClose(): void;
}): JSX.Element {
  const form = `${character}'s biography`;
  const [biography, setBiography] = useDraft(form, "text", was);
  async function propose(): Promise<void> {
    if (!(await sendOwn({ type: "biography.propose", character, biography }, SENT))) return;
    discardDraft(form);
    onClose();
  }
  return (
    <Dialog title={form} action="Send" onSubmit={propose} onCancel={() => discardDraft(form)} onClose={onClose}>
      <Field
        label="Biography"
        hint="Once a marshal has approved it, it goes on their sheet, and may go on the club's website."
        {...{ value: biography, onChange: setBiography, lines: 8, most: 10_000, autoFocus: true }}
      />
    </Dialog>
  );
}

export function openBiography(character: string, was = ""): void {
  openDialog((close) => <BiographyDialog {...{ character, was }} onClose={close} />);
}
