/** The reply of `optim_py/views/race.py`. */

import type { Parameter, Settings } from "../kit/controls.ts";
import type { Look } from "../kit/marks.ts";

export type Point = [number, number];
/** Left, right, bottom, top. */
export type Bounds = [number, number, number, number];

export interface Catalogue {
  optimisers: { id: string; name: string; colour: string; marker: string }[];
  surfaces: { id: string; name: string }[];
  /** What the formula field opens on. */
  example: string;
  presets: Record<string, string>;
  course: Parameter[];
}

export interface Ground {
  id: string;
  spec: string;
  name: string;
  formula: string;
  about: string;
  parameters: Parameter[];
  settings: Settings;
  view: Bounds;
  window: Bounds;
  minima: Point[];
  ring: number;
  contours: { region: Bounds; size: number; paths: string[]; defined: string | null };
}

export interface Run {
  optimiser: string;
  label: string;
  settings: Settings;
  outcome: "arrived" | "diverged" | "stalled" | "unfinished";
  step: number | null;
  place: number | null;
  summary: string;
  /** x₀, y₀, x₁, y₁, … */
  points: Float64Array;
  losses: Float64Array;
}

export interface Trails {
  result: { start: Point; steps: number; noise: number; seed: number; runs: Run[] };
  looks: Look[];
  verdict: string;
  /** What the loss chart measures from. */
  floor: number;
}

export interface Profile {
  index: number;
  about: string;
  parameters: Parameter[];
  slip: string;
  size: { channel: string; symbol: string };
}

/** For x and for y, entry t is what step t left behind. */
export interface Detail extends Profile {
  explanation: { when: string; formula: string; numbers: string; words: string }[];
  source: string;
  guides: { slope?: number; floor?: number; ceiling?: number };
  values: Record<string, Float64Array[]>;
  branches: Record<string, Uint8Array[]>;
}

export interface RaceReply {
  keys: Record<string, string>;
  catalogue: Catalogue;
  ground: Ground;
  race: Trails;
  detail: Detail | null;
}
