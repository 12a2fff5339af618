// For put-back.ts: prints the first failure among some seeds, or null. With `broken`, only that kind counts.
import { simulateCommands } from "./simulate.ts";

const { first, last, broken } = JSON.parse(process.argv[2]);
let found = null;
for (let seed = first; seed <= last && !found; seed++) {
  await simulateCommands(1, seed, (failure) => {
    if (!broken || failure.broken === broken) found ??= { seed, message: failure.message };
  });
}
console.log(JSON.stringify(found));
