import type { JSX } from "preact";
import type { AftermathCharacter } from "../../../rules/aftermath/views.ts";
import { capitalised } from "../../../rules/words.ts";
import { Icon } from "../../parts/icon.tsx";
import { Badge, Meter } from "../../parts/status.tsx";
import { Link } from "../../shell/router.tsx";
import { characterPath } from "./words.ts";

const LOOKS: Record<string, Omit<Parameters<typeof Badge>[0], "children">> = {
  dead: { tone: "dark", icon: "skull" },
  retired: { icon: "tent" },
  bleeding: { tone: "bad", icon: "drop" },
  stable: { tone: "info", icon: "cross" },
  wounded: { tone: "warning", icon: "heart" },
  fit: { tone: "good", icon: "check" },
  up: { tone: "good", icon: "check" },
};

export function standingOf({ status, retired, hits, maxHits }: AftermathCharacter): string {
  if (status !== "dead" && retired) return "retired";
  return status !== "up" ? status : hits < maxHits ? "wounded" : "fit";
}

export function StandingBadge({ standing }: { standing: string }): JSX.Element {
  return <Badge {...LOOKS[standing]}>{capitalised(standing)}</Badge>;
}

export function CharacterRow({
  character,
  detail,
  to = characterPath(character),
}: {
  character: AftermathCharacter;
  detail: string;
  to?: string;
}): JSX.Element {
  const { name, status, hits, maxHits } = character;
  const standing = standingOf(character);
  return (
    <li>
      <Link to={to} class="item">
        <span class="grow">
          <strong>{name}</strong> {status !== "dead" && <Meter icon="heart" label="hits" value={hits} of={maxHits} />}
          <small>{detail}</small>
        </span>
        {standing !== "fit" && <StandingBadge standing={standing} />}
        <Icon name="next" />
      </Link>
    </li>
  );
}
