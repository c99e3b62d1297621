import { css, unsafeCSS } from "lit";
import { NUDGE_INK } from "./picture.ts";

export const parabolaStyles = css`
  .stepper {
    --fit: light-dark(color-mix(in srgb, var(--own) 78%, #000), color-mix(in srgb, var(--own) 58%, #fff));
    display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.7em 2em; align-items: start;
  }
  .bar { display: flex; align-items: center; gap: 0.6em; height: 2.1em; }
  .bar select { font-weight: 600; }
  .formula { flex: 1; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
  .bar label { display: flex; align-items: center; gap: 0.3em; }
  .bar label input { width: 4.6em; padding: 0 0.4em; }
  .plot { position: relative; aspect-ratio: 1.64; cursor: crosshair; touch-action: pan-y; user-select: none; -webkit-user-select: none; }
  .plot optim-canvas { position: absolute; inset: 0; }
  .handle.away:not(:hover, :focus-visible) { opacity: 0; }

  .play { min-width: 4.2em; }
  .story { height: 6.4em; overflow: auto; }
  .story .alarm { color: var(--alarm); }
  .working { min-height: 14.2em; padding: 0.5em 0; border-top: 1px solid var(--line); }
  .working p { font-size: 0.9em; }
  .working dl { display: grid; grid-template-columns: 5.2em 1fr; gap: 0.25em 0.4em; align-items: baseline; margin: 0.4em 0 0; }
  .working dd { margin: 0; font-size: 1.07em; }
  .working dd > span { display: inline-block; }
  dt { font-weight: 600; }
  .parabola, .raw, .jump { color: var(--fit); }
  dt.parabola, dt.raw { font-weight: 400; }
  .nudge { color: light-dark(${unsafeCSS(NUDGE_INK.join())}); }
  .tuning { padding: 0.6em 0; border-top: 1px solid var(--line); min-height: 7.6em; }
  .rule { width: 9.6em; }
  .steps { max-height: 14.5em; overflow: auto; font-size: 0.9em; white-space: nowrap; scrollbar-width: thin; }
  .steps thead th { position: sticky; top: 0; background: var(--paper); }
  .steps tbody tr:first-child { background: var(--wash); }
  .scenes { display: grid; grid-template: 3.7em / repeat(5, auto); gap: 0.4em; }
  .scenes button { height: auto; padding: 0 0.4em; white-space: normal; font-size: 0.93em; line-height: 1.15; }
  .demos [aria-pressed="true"] { border-color: var(--accent); color: var(--accent); }
  .moral { min-height: 2.8em; }

  @container (width >= 900px) {
    .sided { grid-template-columns: minmax(0, 1fr) clamp(24em, 36%, 32em); grid-template-rows: auto 1fr; }
    .sided .side { grid-area: 1 / 2 / 3; align-self: stretch; contain: size; min-height: 30em; overflow: hidden auto; scrollbar-width: thin; padding: 0 2px; }
  }
  @container (900px <= width < 1100px) {
    .sided .plot { aspect-ratio: 1.2; }
  }
  @container (width < 560px) {
    .plot { aspect-ratio: 0.95; }
    /* The sliders come first, so that a thumb on μ can see the arrows move. */
    .side { display: flex; flex-direction: column; }
    .tuning { order: -1; border-top: 0; padding-top: 0; }
    .story { height: 8.4em; }
    .working { min-height: 18em; }
    .scenes { grid-template: repeat(3, 3em) / 1fr 1fr; }
    .moral { min-height: 5.6em; }
    .transport button { padding: 0 0.55em; }
    .transport .count { min-width: 3.4em; }
  }
`;
