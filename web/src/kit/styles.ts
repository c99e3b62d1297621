import { css } from "lit";

/** The look that all figures share. Sizes are in em, so that `--optim-scale` enlarges everything. */
export const styles = css`
  :host { display: block; }
  :host([hidden]), [hidden] { display: none !important; }
  .figure {
    all: initial;
    --ink: var(--optim-ink, light-dark(#1d2330, #e7eaf0));
    --paper: var(--optim-paper, light-dark(#fff, #14171d));
    --muted: var(--optim-muted, light-dark(#5c6575, #a0a9b8));
    --accent: var(--optim-accent, light-dark(#24599c, #8fb8f2));
    --alarm: light-dark(#ad2a1d, #ff9d90);
    --line: color-mix(in srgb, var(--ink) 15%, var(--paper));
    --wash: color-mix(in srgb, var(--ink) 5%, var(--paper));
    --maths: "STIX Two Text", "Cambria", "Times New Roman", serif;
    display: block;
    container-type: inline-size;
    position: relative;
    direction: ltr;
    visibility: inherit;
    color-scheme: inherit;
    color: var(--ink);
    background: var(--paper);
    accent-color: var(--accent);
    font: calc(14px * var(--optim-scale, 1)) / 1.4 var(--optim-font, system-ui, sans-serif);
    font-variant-numeric: tabular-nums;
  }
  :host([theme="light"]) .figure { color-scheme: light; }
  :host([theme="dark"]) .figure { color-scheme: dark; }
  :host([theme="auto"]) .figure { color-scheme: light dark; }
  * { box-sizing: border-box; }
  p { margin: 0; }
  var, .maths { font: 1.12em var(--maths); }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
  .muted { color: var(--muted); }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4em; }
  .stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.45em; align-content: start; }

  optim-canvas { display: block; position: relative; }
  canvas {
    position: absolute; inset: 0; width: 100%; height: 100%;
    border: 0 solid; border-color: var(--paper) var(--accent) var(--paper) var(--muted);
    transition: color 1ms, border-color 1ms, font-size 1ms;
  }

  button, select, input[type="text"] {
    font: inherit; color: inherit; background: var(--paper);
    border: 1px solid var(--line); border-radius: 0.4em;
    height: 2.1em; padding: 0 0.7em; margin: 0; min-width: 0;
  }
  button, select, summary, label:has(input) { cursor: pointer; }
  button { white-space: nowrap; flex: none; }
  button:hover, button[aria-pressed="true"] { background: var(--wash); border-color: var(--muted); }
  button:disabled { opacity: 0.45; cursor: default; }
  button.primary { background: var(--accent); border-color: var(--accent); color: var(--paper); font-weight: 600; min-width: 4.8em; }
  button.link { border: 0; background: none; color: var(--accent); padding: 0 0.3em; height: 1.8em; }
  button.link:hover { text-decoration: underline; }
  select { padding: 0 0.3em; }
  input[type="range"] { width: 100%; min-width: 0; height: 1.8em; margin: 0; }

  .sharebar { position: relative; display: flex; justify-content: end; align-items: center; gap: 0.6em; height: 2em; }
  .transport { display: flex; align-items: center; gap: 0.4em; }
  .transport input { flex: 1; margin-left: 0.4em; }
  .count { color: var(--muted); min-width: 4.8em; text-align: right; white-space: nowrap; }
  .setting { display: grid; grid-template-columns: 9.5em 1fr 5.6em; align-items: center; gap: 0.5em; }
  .setting input[type="text"] { height: 1.8em; padding: 0 0.4em; }
  .setting select { grid-column: span 2; height: 1.8em; }
  .switcher { display: inline-flex; gap: 0.9em; }
  .switcher label { display: flex; align-items: center; gap: 0.3em; min-height: 1.8em; }
  .switcher input { margin: 0; }
  .swatch { width: 1.85em; height: 1em; flex: none; color: light-dark(var(--own), color-mix(in srgb, var(--own) 70%, #fff)); }

  details { border-top: 1px solid var(--line); }
  summary { padding: 0.45em 0; font-weight: 600; }
  summary::marker { color: var(--muted); font-size: 0.8em; }
  details[open] { padding-bottom: 0.6em; }
  table { border-collapse: collapse; width: 100%; font: inherit; }
  th, td { text-align: left; padding: 0.15em 0.4em; font-weight: 400; }
  thead th { color: var(--muted); font-size: 0.86em; }
  pre { margin: 0; padding: 0.6em; overflow: auto; background: var(--wash); border-radius: 0.4em; font: 0.82em / 1.45 ui-monospace, Menlo, Consolas, monospace; }

  .stage { position: relative; }
  .notice, .loading {
    position: absolute; z-index: 2; left: 3.5em; top: 0.8em; max-width: calc(100% - 7em);
    padding: 0.3em 0.7em; border-radius: 0.4em; background: var(--paper); border: 1px solid var(--line);
  }
  .notice { color: var(--alarm); border-color: currentColor; overflow-wrap: anywhere; }
  .loading { color: var(--muted); font-size: 0.9em; left: 5.8em; pointer-events: none; }
  progress { width: 5em; vertical-align: middle; }
  .loading progress { width: 2.8em; }

  /* The draggable start. */
  button.handle {
    border: 0; padding: 0; background: none;
    position: absolute; width: 3em; height: 3em; margin: -1.5em; border-radius: 50%;
    display: grid; place-items: center; cursor: grab; touch-action: none;
  }
  .handle::before {
    content: ""; width: 1.7em; height: 1.7em; border-radius: 50%;
    background: color-mix(in srgb, var(--accent) 22%, transparent); outline: 1px solid var(--accent);
  }
  .handle:hover::before { width: 2.2em; height: 2.2em; }

  @container (width < 480px) {
    .transport { flex-wrap: wrap; gap: 0.4em 0.3em; }
    .transport button { height: 2.5em; padding: 0 0.5em; }
    .transport select { margin-left: auto; height: 2.5em; }
    .transport .count { order: 1; }
    .transport input { order: 1; flex-basis: 55%; margin: 0; }
  }
`;
