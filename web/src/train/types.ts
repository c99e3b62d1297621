/** The replies of `optim_py/views/train.py`. */

import type { Parameter, Settings } from "../kit/controls.ts";
import type { Look } from "../kit/marks.ts";
import type { Profile, Catalogue as RaceCatalogue } from "../race/types.ts";

export interface Catalogue extends Pick<RaceCatalogue, "optimisers" | "presets"> {
  sets: { id: string; name: string }[];
  job: Parameter[];
  /** The most bytes that a file may have. */
  largest: number;
}

export interface Job {
  data: {
    name: string;
    split: number[];
    target: string;
    columns: string[];
    description: string[];
    credit: string;
  };
  hidden: number[];
  protocol: string;
  batch: number;
  trials: number;
  epochs: number;
  early_stop: boolean;
  seed: number;
  /** The name of the error that is shown. */
  error: string;
}

export interface Plan {
  job: Job;
  /** The data set's entry in the menu. */
  key: string;
  description: string;
  /** The titles of the measures in the table. */
  columns: string[];
  /** The units of each layer, the inputs first. */
  sizes: number[];
  runs: { optimiser: string; label: string; settings: Settings }[];
  looks: Look[];
  profiles: Profile[];
  /** Whether it is short enough to start by itself. */
  quick: boolean;
}

export interface BoxPlot {
  /** Whisker, quartile, median, quartile, whisker. */
  marks: number[];
  outliers: number[];
}

export interface Frame {
  result: Job & {
    complete: boolean;
    guessing: { final_error: number };
    runs: { test_error: number[]; test_error_sd: number[] }[];
  };
  /** A row for each run, then guessing. */
  table: string[][];
  csv: string;
  verdict: string;
  errors: BoxPlot[];
  epochs: BoxPlot[];
  /** For each run: for each epoch and layer, five percentiles of the step size. */
  steps: Float64Array[];
}

export interface TrainReply {
  catalogue: Catalogue;
  plan: Plan;
  frame?: Frame;
}
