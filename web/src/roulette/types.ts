/** The replies of `optim_py/views/roulette.py`. */

import type { Scene } from "../kit/figure.ts";
import type { Look } from "../kit/marks.ts";
import type { Catalogue, Ground, Point, Trails } from "../race/types.ts";

export interface Player {
  /** Empty for the lone player. */
  name: string;
  rounds: number;
  hits: number;
  points: number;
  streak: number;
  best_streak: number;
}

export interface Board {
  players: Player[];
  optimisers: { name: string; races: number; wins: number; disqualifications: number }[];
}

export interface Scored {
  board: Board;
  /** The text to store, if it has changed. */
  stored: string | null;
}

export interface Runner {
  spec: string;
  label: string;
  look: Look;
  pays: number;
  rate: string;
}

export interface Table extends Scored {
  catalogue: Catalogue;
  ground: Ground;
  /** The attributes that give a race this course. */
  course: Scene;
  modes: Record<string, string>;
  mode: string;
  note: string;
  pockets: string[];
  runners: Runner[];
  code: string;
  word: string;
  next: number;
  teams: string[];
}

export interface Deal {
  round: number;
  start: Point;
  runners: { spec: string; rate: string; pocket: number }[];
}

export interface Outcome extends Scored {
  race: Trails;
  /** The step by which every runner's fate is known. */
  length: number;
  winners: string[];
  gains: Record<string, number>;
  headline: string;
  reward: string;
  why: string;
}
