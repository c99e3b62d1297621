import { css } from "lit";
import { raceStyles } from "../race/styles.ts";

export const trainStyles = css`
  ${raceStyles}
  .dropping { outline: 2px dashed var(--accent); outline-offset: -2px; }
  .source { min-height: 2.1em; gap: 0.4em 0.6em; flex-wrap: nowrap; }
  .source > select { font-weight: 600; width: 11.5em; flex: 0 1 auto; }
  .open { position: relative; flex: none; padding: 0 0.7em; line-height: 1.96; border: 1px solid var(--line); border-radius: 0.4em; }
  .open:hover { background: var(--wash); border-color: var(--muted); }
  .open:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 1px; }
  .hint { flex: 1 1 0; display: flex; flex-wrap: wrap; gap: 0 0.3em; font-size: 0.8em; line-height: 1.2; overflow: hidden; white-space: nowrap; }
  .target { display: flex; align-items: center; gap: 0.4em; }
  .target select { width: 8em; }
  .curves { height: 21em; }
  .steps { height: 10.5em; }
  .waiting { position: absolute; inset: 40% 2em auto 4em; text-align: center; color: var(--muted); }
  .transport progress { flex: 1; margin: 0 0.4em; min-width: 0; }
  .boxes { display: grid; grid-template-columns: 1fr 1fr; gap: 0.4em 1.5em; }
  .boxes optim-canvas { height: calc(var(--height) / 14 * 1em); }
  .verdict { height: 4.2em; }
  .read { min-height: 4.7em; font-size: 0.93em; overflow-wrap: anywhere; padding-bottom: 0.5em; }
  .read .muted { font-size: 0.92em; }
  .typed input { grid-column: span 2; }
  .results tr { cursor: auto; }
  .results th { width: auto; }
  .results thead th { vertical-align: bottom; }
  .results td, .results thead th + th { text-align: right; padding: 0.15em 0.3em; }
  .results td { white-space: nowrap; }
  .guess { display: block; padding: 0.3em 0 0.3em 2.25em; }
  .spread { justify-content: space-between; font-size: 0.93em; }

  @container (width >= 900px) {
    .race.sided .side { contain: none; overflow: visible; }
    :host(:not([controls])) .race.sided .side { min-height: 61.5em; }
    .curves { height: 24em; }
  }
  @container (width < 640px) {
    .boxes { grid-template-columns: 1fr; }
    .hint { display: none; }
    .source { flex-wrap: wrap; align-content: start; min-height: 4.6em; }
    .source > select, .target select { flex: 1; }
    .target { flex-basis: 100%; }
    .curves { height: 19em; }
    .transport { flex-wrap: nowrap; }
    .verdict { height: 5.6em; }
    .read { min-height: 7.5em; }
    .results { font-size: 0.84em; }
  }
`;
