import { css } from "lit";
import { plotStyles } from "../race/plot.ts";

export const rouletteStyles = css`
  ${plotStyles}
  .roulette {
    --good: light-dark(#13693c, #7fdca6);
    display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6em 1.8em;
  }
  .card, .picks label { --tint: light-dark(var(--own), color-mix(in srgb, var(--own) 70%, #fff)); }
  .bar { display: flex; flex-wrap: wrap; align-items: center; gap: 0.2em 1.2em; min-height: 2.1em; }
  .bar .typing { flex-basis: 100%; }
  .bar select { font-weight: 600; }
  .code { margin-left: auto; }
  .code b { font: 600 1.15em ui-monospace, Menlo, Consolas, monospace; letter-spacing: 0.04em; user-select: all; }
  .clock { margin-left: auto; font-weight: 600; }

  .ball {
    position: absolute; left: 0; top: 0; width: 1.2em; height: 1.2em; border-radius: 50%;
    offset-distance: 100%; pointer-events: none; background: var(--ink);
    box-shadow: 0 0 0 2px var(--paper), 0 0 0 0.6em color-mix(in srgb, var(--accent) 30%, transparent);
  }
  .spinning .ball { animation: roll var(--spin) cubic-bezier(0.15, 0.55, 0.35, 1); }
  @keyframes roll { from { offset-distance: 0%; } }

  .caller { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 1.1em; align-content: start; }
  button.go { grid-row: span 2; width: 4.4em; min-width: 0; height: 4.4em; padding: 0; border-radius: 50%; font-size: 1.25em; }
  button.go:hover { background: color-mix(in srgb, var(--accent) 85%, var(--ink)); }
  button.go[aria-disabled="true"] { background: var(--wash); color: var(--muted); border-color: var(--line); cursor: default; }
  button.go:has(.query) { background: none; border: 2px dashed var(--line); }
  .query { font-size: 2em; }
  .headline { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 0.7em; }
  .headline b { font-size: 1.6em; line-height: 1.3; }
  .reward { font-size: 1.2em; font-weight: 600; color: var(--muted); overflow-wrap: anywhere; }
  .scored, .gain { color: var(--good); }
  .detail { min-height: 2.8em; font-size: 1.05em; }
  .after { min-height: 1.8em; margin-left: -0.3em; gap: 0 0.3em; }

  .field { min-height: calc(var(--rows) * 7.6em + 6.4em); }
  .cards { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0.5em; }
  button.card {
    display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0.3em 0; align-content: start;
    height: auto; padding: 0.5em 0.6em; text-align: left; white-space: normal; cursor: default;
    border: 2px solid var(--line); border-radius: 0.7em; background: var(--paper);
  }
  button.card[aria-disabled="false"] { cursor: pointer; border-color: var(--tint); }
  button.card[aria-disabled="false"]:hover, button.card.backed { background: color-mix(in srgb, var(--tint) 10%, var(--paper)); }
  button.card.backed { border-color: var(--tint); }
  button.card.won { border-color: var(--tint); box-shadow: 0 0 0 0.25em color-mix(in srgb, var(--tint) 45%, transparent); }
  button.card:has(.wheel) { grid-template-columns: minmax(0, var(--wheel, 7em)) minmax(6.7em, 1fr); }
  .name { grid-column: span 2; display: flex; align-items: center; gap: 0.35em; line-height: 1.2; }
  .name b { flex: 1; }
  kbd { font: inherit; font-size: 0.85em; color: var(--muted); padding: 0 0.35em; border: 1px solid var(--line); border-radius: 0.3em; }
  .facts { grid-column: 2; display: grid; align-content: center; line-height: 1.3; }
  .card:has(.wheel) .fate { font-size: 1em; }
  .fate { font-size: 1.1em; font-weight: 600; }
  .fate .muted { font-weight: 400; }
  .card:not(:has(.wheel)) .fate { display: flex; align-items: baseline; gap: 0.3em; height: 1.9em; line-height: 1.9em; }
  .card:not(:has(.wheel)) .pays { font-size: 1.6em; line-height: 1; }
  .note { font-size: 0.9em; line-height: 1.3; }
  .won .fate { color: var(--good); }
  .out .fate { color: var(--muted); font-weight: 400; }
  .disqualified .fate { color: var(--alarm); }
  .disqualified b { text-decoration: line-through; }
  .backers { min-height: 1.3em; font-size: 0.9em; color: var(--muted); overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }

  .wheel { position: relative; align-self: center; container: wheel / inline-size; margin: 0.3em 0.5em 0 0; color: var(--tint); overflow: clip; overflow-clip-margin: 0.5em; }
  .wheel::after {
    content: ""; position: absolute; left: 50%; top: -0.35em; translate: -50%;
    border: solid transparent; border-width: 0.75em 0.38em 0; border-top-color: var(--ink);
  }
  .wheel svg { display: block; rotate: var(--stop); }
  .wheel path { fill: currentColor; stroke: var(--paper); }
  .wheel circle { fill: currentColor; stroke: var(--paper); stroke-width: 3; }
  .wheel text { fill: var(--ink); font-size: 11px; text-anchor: middle; }
  .roulette:not(.spinning) .stop path { fill-opacity: 0.6; stroke: var(--ink); }
  .roulette:not(.spinning) .stop text { font-weight: 700; }
  .spinning .wheel svg { animation: turn calc(var(--spin) * var(--share)) cubic-bezier(0.12, 0.6, 0.2, 1.01); }
  @keyframes turn { from { rotate: var(--from); } }
  .many { --wheel: 4.2em; }
  @container wheel (width < 55px) {
    .wheel text { display: none; }
  }

  .tally { display: grid; grid-template-columns: repeat(3, 1fr); margin: 0.2em 0; padding: 0 0.3em; }
  .tally dt, .tally small:not(.gain) { color: var(--muted); }
  .tally dd { margin: 0; font-size: 2em; font-weight: 600; line-height: 1.1; white-space: nowrap; }
  .tally small { font-size: 0.5em; font-weight: 400; }
  small.gain { display: inline-block; margin-left: 0.3em; font-weight: 700; }
  .form td, .form thead th + th, .teams td + td, .teams thead th:nth-child(n + 3) { text-align: right; }
  .form th, .form td { padding-block: 0.05em; }
  .teams tbody { font-size: 1.1em; }
  .teams th, .teams td { padding: 0.1em 0.25em; }
  .teams tbody th { overflow-wrap: anywhere; line-height: 1.1; }
  .teams .points { white-space: nowrap; }
  .leading { background: var(--wash); }
  .leading th, .leading .points { font-weight: 700; }
  .picks { display: flex; flex-wrap: wrap; gap: 0.2em; min-width: 7.7em; }
  .picks label { position: relative; display: grid; place-items: center; width: 1.75em; height: 1.75em; }
  .picks input { appearance: none; position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; border: 2px solid var(--tint); border-radius: 50%; cursor: inherit; }
  .picks input:checked { background: color-mix(in srgb, var(--tint) 40%, var(--paper)); border-width: 4px; }
  .picks span { position: relative; pointer-events: none; font-size: 0.9em; }
  .picks label:has(:disabled) { cursor: default; }
  .picks label:has(:disabled:not(:checked)) { opacity: 0.35; }

  .ticks { display: grid; grid-template-columns: repeat(auto-fill, minmax(9em, 1fr)); }
  .ticks label { display: flex; align-items: center; gap: 0.35em; height: 1.9em; white-space: nowrap; }
  .entry { display: flex; align-items: center; gap: 0.5em; }
  .entry span { flex: 0 0 6.2em; }
  .entry input { flex: 1; }

  @media (prefers-reduced-motion: no-preference) {
    .guessing .ball { animation: beckon 0.7s 3 ease-out; }
    .won, .disqualified, .reward, .gain { animation: pop 0.45s ease-out; }
  }
  @keyframes beckon { to { box-shadow: 0 0 0 2px var(--paper), 0 0 0 1.8em transparent; } }
  @keyframes pop { 35% { scale: 1.07; } }

  @container (width >= 900px) {
    /* A projector's wide picture gets larger type. */
    .roulette { font-size: max(1em, 1.22cqw); grid-template-columns: minmax(0, 1fr) max(29em, 38%); grid-template-rows: auto auto 1fr; }
    .roulette .plot { aspect-ratio: 1.5; }
    .bar, .table, .caller { grid-column: 1; }
    .side { grid-area: 1 / 2 / span 3; }
    .field { min-height: 0; }
  }
  @container (900px <= width < 1100px) {
    .roulette .plot { aspect-ratio: 1.15; }
  }
  @container (width < 560px) {
    .roulette .plot { aspect-ratio: 1.3; }
    .bar { min-height: 3.9em; align-content: start; gap: 0 0.6em; }
    .bar select { flex: 1; width: 6em; }
    .bar .switcher { gap: 0.6em; }
    .code { margin-left: 0; flex-basis: 100%; }
    .caller { column-gap: 0.7em; }
    button.go { grid-row: auto; font-size: 1em; }
    .headline b { font-size: 1.25em; }
    .detail { font-size: 0.93em; }
    .roulette:not(.done, .racing) .after, .done .clock { display: none; }
    .after { grid-column: span 2; gap: 0 0.2em; font-size: 0.93em; }
    button.card { padding: 0.4em; }
    .name b { font-size: 0.93em; }
    .name .swatch { width: 1.4em; }
    .fate { font-size: 1em; }
    .name kbd { display: none; }
    .roulette:has(.teams) .name kbd { display: block; }
    button.card:has(.wheel) { grid-template-columns: minmax(0, var(--wheel, 6em)) minmax(5.8em, 1fr); }
    .facts { font-size: 0.88em; }
    .teams tbody { font-size: 1em; }
  }
`;
