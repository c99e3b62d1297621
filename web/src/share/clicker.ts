/** What a clicker's three buttons do in each figure. */

import type { Figure } from "../kit/figure.ts";
import type { Parabola } from "../parabola/parabola.ts";
import type { Race } from "../race/race.ts";
import type { Roulette } from "../roulette/roulette.ts";
import type { Train } from "../train/train.ts";

export type Button = "next" | "back" | "play" | "reset";
export type Clicker = Record<Button, () => void> & { hint: string };

/** Clickers send Page Down and Page Up, or arrows; their third button sends B, a full stop or F5. */
export const KEYS: Record<string, Button> = {
  PageDown: "next",
  ArrowRight: "next",
  ArrowDown: "next",
  PageUp: "back",
  ArrowLeft: "back",
  ArrowUp: "back",
  " ": "play",
  b: "play",
  B: "play",
  ".": "play",
  F5: "play",
  Home: "reset",
};

function stepping({ playback }: Race | Parabola): Clicker {
  return {
    hint: "→ step · ← back · B play · Home reset",
    next: () => playback.advance(),
    back: () => playback.seek(playback.step - 1),
    play: () => (playback.playing ? playback.pause() : playback.play()),
    reset: () => playback.seek(0),
  };
}

function roulette({ round }: Roulette): Clicker {
  const spin = () => round.spin();
  const moves = {
    idle: spin,
    dealing: () => {},
    spinning: () => round.land(),
    guessing: () => round.race(),
    racing: () => round.finish(),
    done: spin,
  };
  const next = () => moves[round.phase]();
  const replay = () => round.phase === "done" && round.playback.play();
  return { hint: "→ spin, then race · ← replay", next, play: next, back: replay, reset: replay };
}

function training(train: Train): Clicker {
  const turn = (by: number) => {
    const count = train.specs.length || 1;
    train.choose((train.chosen + by + count) % count);
  };
  return {
    hint: "→ ← choose an optimiser · B train",
    next: () => turn(1),
    back: () => turn(-1),
    play: () => train.start(),
    reset: () => train.choose(0),
  };
}

export function clickerOf(figure: Figure): Clicker {
  const { kind, renderRoot } = figure.host;
  if (kind === "train") return training(figure as Train);
  if (kind !== "roulette") return stepping(figure as Race | Parabola);
  const race = renderRoot.querySelector<Figure["host"]>("optim-race")?.figure;
  return race ? clickerOf(race) : roulette(figure as Roulette);
}
