// Plain HTTP has no service worker, so the browser's own cache is all that can bring a page back out of range.
import { computed, effect } from "@preact/signals";
import { noDialogIsOpen } from "../parts/dialog.tsx";
import { lostSince, ready } from "./live.ts";
import { address } from "./router.tsx";

const TIMEOUT_MS = 6000;

/** Its name has a hash of its content. */
const scriptOf = (page: Document): string | null | undefined => page.querySelector("script[src]")?.getAttribute("src");

/** Puts the daemon's page in the cache under this address, and says whether it is of another version than this one. */
async function isOutdated(path: string): Promise<boolean> {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const response = await fetch(path, { cache: "reload", signal: timeout.signal });
  const script = scriptOf(new DOMParser().parseFromString(await response.text(), "text/html"));
  return response.ok && Boolean(script) && script !== scriptOf(document);
}

function loadNewVersion(): void {
  effect(() => {
    if (noDialogIsOpen.value && lostSince.value === undefined) location.reload();
  });
}

/** At each connection, renews the cached page. The router never loads one, so each address is fetched as it is shown. */
export function keepPageCached(): void {
  const renewed = new Set<string>();
  const live = computed(() => ready.value && lostSince.value === undefined);
  effect(() => {
    if (!live.value) return renewed.clear();
    for (const path of ["/", address.value.pathname + address.value.search]) {
      if (renewed.has(path)) continue;
      renewed.add(path);
      isOutdated(path).then(
        (outdated) => outdated && loadNewVersion(),
        () => renewed.delete(path),
      );
    }
  });
}
