/** A figure as `optim_py/views/share.py` wants to hear of it. */

import { core } from "../engine/engine.ts";
import type { Figure, Scene } from "../kit/figure.ts";
import type { Train } from "../train/train.ts";

/** Attributes of every element that belong to the page round it, not to the scene. */
export const SETTING_KEYS = ["controls", "theme"];

/** What is on show. The attributes may be ahead of it, or refused. */
export function sceneOf({ host, shown, lookKeys }: Figure): Scene {
  const scene = { ...shown, ...host.valuesOf(lookKeys) };
  // A roulette that was given no code has drawn one.
  if (host.kind === "roulette") scene.code = (host.result as { code: string }).code;
  return scene;
}

export async function ask<T>(figure: Figure, name: string, scene: Scene, more = {}): Promise<T> {
  const { kind } = figure.host;
  const source = kind === "train" ? await dataOf(figure as Train, scene) : {};
  // Never the engine of a reader's own code, which could put anything into a snippet.
  const engine = kind === "train" ? figure.engine() : core;
  return engine.call<T>(`share.${name}`, { kind, scene, ...source, ...more });
}

async function dataOf(train: Train, { data = "" }: Scene): Promise<object> {
  return train.sources.open(
    data,
    train.catalogue ?? (await train.engine().call("train.catalogue")),
  );
}
