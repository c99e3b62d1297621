/** The public elements. The race is in this file; the other figures load when a page uses them. */

import { renewScript } from "./engine/assets.ts";
import { define } from "./kit/canvas.ts";
import { type FigureClass, FigureElement } from "./kit/element.ts";
import { Race } from "./race/race.ts";

const FIGURES: Record<string, () => FigureClass | Promise<FigureClass>> = {
  race: () => Race,
  parabola: async () => (await import("./parabola/parabola.ts")).Parabola,
  roulette: async () => (await import("./roulette/roulette.ts")).Roulette,
  train: async () => (await import("./train/train.ts")).Train,
};

for (const [kind, load] of Object.entries(FIGURES)) {
  define(
    `optim-${kind}`,
    class extends FigureElement {
      readonly kind = kind;
      protected readonly load = async () => {
        try {
          return await load();
        } catch {
          throw new Error(`Could not download this figure. ${await renewScript()}.`);
        }
      };
    },
  );
}

// A figure in an iframe says how tall it is; see share/frame.ts. A frame can size only itself.
addEventListener("message", ({ data, source }) => {
  for (const frame of data?.optimHeight > 0 ? document.querySelectorAll("iframe") : []) {
    if (frame.contentWindow === source) frame.style.height = `${+data.optimHeight}px`;
  }
});
