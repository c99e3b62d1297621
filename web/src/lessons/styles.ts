import { css } from "lit";

/** On a wide screen a figure stays beside its text, so that a phrase and its effect are both in sight. */
export const lessonStyles = css`
  .lessons {
    --wash: color-mix(in srgb, var(--ink) 4%, var(--paper));
    --right: light-dark(#17693c, #7fd6a2);
    --sans: system-ui, sans-serif;
  }
  .lessons nav { justify-content: end; font-size: 0.93em; margin-top: -0.4em; }
  .lessons article { font: 17px / 1.55 Charter, "Bitstream Charter", "Sitka Text", Cambria, Georgia, serif; }
  .lessons p { margin: 0 0 0.8em; }
  .lessons hgroup, .lessons .guide, .lessons .sources { max-width: 46rem; }
  .lessons h1 { margin: 0.7em 0 0.4em; font-size: clamp(1.55em, 4vw, 2.2em); line-height: 1.15; text-wrap: balance; }
  .lessons hgroup p { font-size: 1.1em; }
  .lessons .guide, .lessons .sources, .lessons figcaption { font: 14px / 1.45 var(--sans); color: var(--muted); }
  .lessons .guide { margin-bottom: 2em; }
  .lessons h2 { margin: 0 0 0.5em; font-size: 1.35em; line-height: 1.2; }
  .lessons h2 a { color: inherit; text-decoration: none; outline: none; }
  .lessons h2 a:is(:hover, :focus-visible)::after { content: " #" / ""; color: var(--accent); }
  .lessons math[display="block"] { margin: 0.7em 0 0.9em; font-size: 1.08em; }
  .lessons .unbroken { white-space: nowrap; }
  .lessons munder > mtext { font: 13px var(--sans); color: var(--muted); padding-top: 0.4em; }
  .lessons dl { display: grid; grid-template-columns: auto 1fr; gap: 0.1em 0.8em; margin: 0 0 0.8em; }
  .lessons dt { font: 600 0.85em / 1.85 var(--sans); }
  .lessons dd { margin: 0; }
  .lessons pre { margin: 0 0 0.8em; padding: 0.8em; border-radius: 0.4em; background: var(--wash); white-space: pre-wrap; font: 12.5px / 1.5 ui-monospace, Menlo, Consolas, monospace; }

  .lessons section { max-width: 40rem; margin: 0 auto; padding: 1.6em 0 2em; border-top: 1px solid var(--line); }
  .lessons .sources { padding-top: 1.5em; }
  .lessons figure { margin: 0.8em 0; scroll-margin: 8px; }
  .lessons figcaption { margin-top: 0.4em; }
  .lessons figure:has(> [hidden]) { display: none; }
  .lessons :is([optimisers=""], .four *)::part(verdict) { display: none; }
  .lessons .four { display: grid; grid-template-columns: 1fr 1fr; gap: 0.3em 0.6em; }
  .lessons .four b { font: 600 14px var(--sans); }
  .lessons .four figcaption { grid-column: span 2; }

  .lessons fieldset { margin: 1em 0 0.8em; padding: 0.8em 1em; min-width: 0; border: 0; border-radius: 0.5em; background: var(--wash); font: 15px / 1.4 var(--sans); }
  .lessons legend { float: left; width: 100%; padding: 0 0 0.4em; font-weight: 600; }
  .lessons legend::before { content: "Predict"; display: block; font-size: 0.8em; letter-spacing: 0.06em; text-transform: uppercase; color: var(--accent); }
  .lessons label { clear: left; display: flex; align-items: baseline; gap: 0.6em; padding: 0.3em 0; cursor: pointer; }
  .lessons input { flex: none; margin: 0; translate: 0 1px; accent-color: var(--accent); }
  .lessons button { padding: 0.4em 1.3em; border: 1px solid var(--accent); border-radius: 0.4em; font: 600 14px var(--sans); color: var(--paper); background: var(--accent); cursor: pointer; }
  .lessons fieldset button { margin-top: 0.5em; }
  .lessons .answered button, .lessons .print { color: var(--accent); background: none; }
  .lessons .answered label { color: var(--muted); cursor: auto; }
  .lessons .answered .right { color: var(--right); }
  .lessons .answered .right::after { content: "✓" / ""; }
  .lessons .answered .wrong:has(:checked)::after { content: "✗" / ""; }
  .lessons .mark:empty { margin: 0; }

  lesson-phrase { padding: 0.05em 0.15em; border-radius: 0.2em; color: var(--accent); background: color-mix(in srgb, var(--accent) 10%, var(--paper)); border-bottom: 1px dotted; cursor: pointer; }
  lesson-phrase:hover { border-bottom-style: solid; }
  lesson-phrase[aria-pressed="true"] { color: var(--paper); background: var(--accent); }
  .lessons :is(lesson-phrase, button):focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }

  #plan { max-width: 56rem; margin: 0 auto; }
  #plan hgroup { max-width: none; }
  #plan .print { margin-left: 0.5em; padding-block: 0.15em; }
  #plan table { width: 100%; margin: 1em 0; border-collapse: collapse; font: 0.87em / 1.4 var(--sans); }
  #plan :is(th, td) { padding: 0.55em 1.2em 0.55em 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; }
  #plan td:first-child { white-space: nowrap; color: var(--muted); }
  #plan td + td { width: 46%; }

  @media screen and (width >= 1000px) {
    .lessons section {
      display: grid; max-width: none; column-gap: clamp(24px, 4vw, 56px); justify-content: space-between;
      /* No wider than lets the plot, Play and the strip share the screen. */
      grid-template: auto auto 1fr / minmax(0, 33rem) max(570px, min(57%, (100vh - 330px) * 1.64));
    }
    .lessons figure { grid-area: 1 / 2 / 4; align-self: start; position: sticky; top: 8px; margin: 0; }
    .lessons section:not(.wide) figure:has(> [hidden]) { display: grid; place-content: center; aspect-ratio: 1.64; border: 1px dashed var(--line); border-radius: 0.5em; text-align: center; }
    .lessons figure:has(> [hidden]) figcaption { max-width: 26em; }
    .lessons figure:has(> [hidden])::before { content: "The curves appear when you press Run."; font: 600 14px var(--sans); color: var(--muted); }
    .lessons .wide { display: block; }
    .lessons .wide > div { max-width: 33rem; }
    .lessons .wide figure { position: static; margin: 1em 0; }
  }
  @media screen and (width < 1000px) {
    /* The reader sees the setting before the question, and the result next to its explanation. */
    .lessons section:not(.answered) { display: flex; flex-direction: column; }
    .lessons section:not(.answered) .question { display: contents; }
    .lessons section:not(.answered) fieldset { order: 1; margin: 0; }
    .lessons section:not(.answered) math[display="block"] { margin-top: 0; }
  }
  @media screen and (width < 560px) {
    .lessons nav { justify-content: start; }
    .lessons .four { --optim-scale: 0.75; gap: 0.2em 0; }
    #plan thead { display: none; }
    #plan tr { display: block; padding: 0.6em 0; border-bottom: 1px solid var(--line); }
    #plan :is(td, td + td) { display: block; width: auto; padding: 0.15em 0; border: 0; }
    #plan td:first-child::after { content: " minutes"; }
  }
  @media print {
    :root:has(.lessons) { color-scheme: light; }
    body:has(.lessons) > :not(main), .lessons nav, .lessons button { display: none; }
    body:has(.lessons), main:has(.lessons) { min-height: 0; padding: 0; }
    #plan { font-size: 11.5pt; line-height: 1.4; }
    #plan h1 { margin-top: 0; font-size: 1.7em; }
    #plan a { color: inherit; font-style: italic; text-decoration: none; }
  }
`;
