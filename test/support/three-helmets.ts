import { field } from "./field.ts";
import { create, join, MEDIC, mission } from "./script.ts";

/** Mara (three hits) wears h1, Doc h2 and Voss h3. `play` lets time pass with every helmet in `on` beating. */
export function threeHelmets(settings = {}) {
  const day = field(settings);
  const [h1, h2, h3] = ["h1", "h2", "h3"].map((id) => day.helmet(id));
  const on = new Set([h1, h2, h3]);
  const play = (seconds) => {
    for (let left = seconds; left > 0; left -= 5) {
      for (const helmet of on) helmet.beat();
      day.wait(Math.min(5, left));
    }
  };
  const joins = [join("Mara", { helmet: "h1" }), join("Doc", { helmet: "h2" }), join("Voss", { helmet: "h3" })];
  return {
    ...{ day, h1, h2, h3, on, play, joins },
    recruit: () => day.send(create("Mara", { hits: 3 }), create("Doc", MEDIC), create("Voss")),
    /** Gives what happened each second, for a helmet to send later. */
    volley: (helmet, count, by?) =>
      Array.from({ length: count }, () => {
        day.wait(1);
        return helmet.hit(by);
      }),
    taken: () => day.player("Mara").hitsTaken,
    clock: () => Math.round(day.state().mission.clock),
    holds: () => day.state().mission.held.map(({ hold }) => hold),
    helmet: (id) => day.state().helmets.find((one) => one.id === id),
  };
}

/** The same, 30 s into a mission. */
export async function underWay(settings = {}) {
  const game = threeHelmets(settings);
  await game.recruit();
  game.play(10);
  await game.day.send(mission(...game.joins));
  game.play(30);
  return game;
}
