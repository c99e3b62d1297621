import { css } from "lit";
import { plotStyles } from "./plot.ts";

export const raceStyles = css`
  ${plotStyles}
  .race { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.5em 2em; }
  .bar { display: flex; align-items: center; gap: 0.6em; height: 2.1em; }
  .bar select { font-weight: 600; }
  .formula { flex: 1; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; font-size: 1.05em; }
  .bar label { display: flex; align-items: center; gap: 0.3em; }
  .bar label input { width: 4.6em; padding: 0 0.4em; }
  .map-switch { position: absolute; top: 0.7em; right: 3.1em; }
  .timeline { position: relative; height: 10.5em; user-select: none; -webkit-user-select: none; }
  .timeline optim-canvas { position: absolute; inset: 0; cursor: col-resize; }

  .verdict { min-height: 2.8em; margin-bottom: 0.3em; }
  .surface-settings { border-top: 1px solid var(--line); padding: 0.5em 0; }
  .ticks { display: flex; flex-wrap: wrap; gap: 0 1em; font-size: 0.93em; }
  .ticks label { display: flex; align-items: center; gap: 0.35em; height: 1.9em; white-space: nowrap; }
  .ticks ~ .link { margin-left: -0.3em; }
  .ticks input { margin: 0; }
  .standings { font-size: 0.93em; line-height: 1.25; }
  /* Room for two lines, so that nothing below moves while a slider changes the outcome. */
  .standings tbody tr { cursor: pointer; height: 2.45em; }
  .awaited { height: calc(var(--rows) * 2.45em); }
  .standings td { padding-block: 0; line-height: 1.2; }
  .standings td:first-child { width: 1.4em; }
  .standings th { padding: 0; width: 11.5em; }
  .standings button {
    display: flex; align-items: center; gap: 0.4em; border: 0; padding: 0; background: none;
    height: auto; min-height: 1.9em; white-space: normal; text-align: left;
  }
  .chosen { background: var(--wash); }
  .chosen button { font-weight: 600; }
  .diverged { color: var(--alarm); }
  .stalled, .unfinished { color: var(--muted); }
  .reason { display: grid; grid-template-columns: 1.2em 1fr; min-height: 6.8em; }
  .reason .maths span { display: inline-block; }
  .reason .muted { font-size: 0.93em; }

  @container (width >= 900px) {
    .sided { grid-template-columns: minmax(0, 1fr) clamp(22em, 35%, 32em); }
    .sided:has(.own) { grid-template-columns: minmax(0, 1fr) clamp(26em, 47%, 48em); }
    .sided .side { contain: size; overflow: hidden auto; min-height: 30em; scrollbar-width: thin; padding: 0 2px; }
  }
  /* In one column the editor comes before the charts, so that the code and its trail are both in sight. */
  @container (width < 900px) {
    .race:has(.own) {
      gap: 0;
      & .main, & .side { display: contents; }
      & .main > * { margin-bottom: 0.45em; }
      & .timeline, & .side > :not(.own) { order: 1; }
    }
  }
  @container (width < 560px) {
    .formula { visibility: hidden; }
    .bar { gap: 0.4em; }
    .verdict { min-height: 4.2em; }
  }
`;
