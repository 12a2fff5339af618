import type { Consequence } from "../campaign.ts";
import { dayText } from "../dates.ts";
import { counted } from "../words.ts";
import { type AftermathContext, playedUnder } from "./campaign.ts";
import { type Catalogue, itemName } from "./catalogue.ts";
import { goodsText } from "./club-words.ts";
import type { AftermathCharacter, GearView } from "./views.ts";

/** What a status leads to, for somebody who lives after all. */
export const OUTLOOKS: Record<string, string> = {
  bleeding: "dies at the end without first aid",
  stable: "sits out on 0 hits until healed",
};

function healthChange(was: AftermathCharacter, is: AftermathCharacter): string | false {
  const { name, status, hits, maxHits, fate, died } = is;
  const counts = `on ${hits} of ${counted(maxHits, "hit")}`;
  if (status === "dead" && was.status !== "dead") return `${name} dies`;
  // Whoever dies in play gets a fate at the end, which is no news to a referee who is ending the mission.
  if (status === "dead" && fate && was.fate && (was.fate !== fate || was.died !== died))
    return `${name} stays dead${died ? `, as of ${dayText(died)}` : ""}. ${fate.replace(/\.$/, "")}`;
  if (status !== "dead" && was.status === "dead")
    return `${name} lives: ${status}, ${hits > 0 ? counts : `and ${OUTLOOKS[status]}`}`;
  return (was.status !== status || was.hits !== hits || was.maxHits !== maxHits) && `${name} is ${counts}`;
}

function epitaphChanges(was: AftermathCharacter, { name, epitaph }: AftermathCharacter): Consequence[] {
  if (!was.epitaph === !epitaph) return [];
  return [{ character: name, text: `${name}'s epitaph is ${epitaph ? "put up" : "taken down"}` }];
}

function goodsChanges(was: AftermathCharacter, is: AftermathCharacter): Consequence[] {
  const countOf = ({ goods }: AftermathCharacter, name: string): number =>
    goods.find((one) => one.name === name)?.count ?? 0;
  return [...new Set([...was.goods, ...is.goods].map(({ name }) => name))]
    .filter((name) => countOf(was, name) !== countOf(is, name))
    .map((name) => ({
      character: is.name,
      goods: name,
      text: `${is.name} has ${goodsText({ name, count: countOf(is, name) })}`,
    }));
}

type Owned = GearView & { owner: string };

function gearChanges(catalogue: Catalogue, was: Owned | undefined, is: Owned | undefined): string[] {
  const { item, owner, packs, condition } = (is ?? was) as Owned;
  const name = itemName(catalogue, item);
  const withPacks = packs ? `, with ${counted(packs, "pack")}` : "";
  if (!is) return [`${owner}'s ${name} is gone${withPacks}`];
  if (!was) return [`${owner} gets the ${name}${condition === "broken" ? ", broken" : ""}${withPacks}`];
  return [
    was.owner !== owner && `The ${name} goes from ${was.owner} to ${owner}`,
    was.condition !== condition && `${owner}'s ${name} is ${condition === "ok" ? "in working order" : condition}`,
    was.packs !== packs && `${owner}'s ${name} has ${counted(packs ?? 0, "pack")}, not ${was.packs}`,
  ].filter((text) => text !== false);
}

/** All that differs between two states of the same characters' sheets. */
export function differences(
  context: AftermathContext,
  before: AftermathCharacter[],
  after: AftermathCharacter[],
): Consequence[] {
  const own = after.flatMap((is): Consequence[] => {
    const was = before.find(({ id }) => id === is.id) ?? is;
    const text = healthChange(was, is);
    return [
      ...(text ? [{ character: is.name, from: was.status, to: is.status, text }] : []),
      ...epitaphChanges(was, is),
      ...goodsChanges(was, is),
    ];
  });
  const [had, has] = [before, after].map(
    (all) => new Map(all.flatMap(({ name, gear }) => gear.map((piece) => [piece.id, { ...piece, owner: name }]))),
  ) as [Map<number, Owned>, Map<number, Owned>];
  const items = [...new Map([...had, ...has])].flatMap(([gear, { owner: character }]) =>
    gearChanges(playedUnder(context).catalogue, had.get(gear), has.get(gear)).map((text) => ({
      character,
      gear,
      text,
    })),
  );
  return [...own, ...items];
}
