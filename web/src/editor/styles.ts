import { css } from "lit";

export const benchStyles = css`
  .bench { --good: light-dark(#17703c, #7fd69c); }
  .tools select { flex: 1; width: 9em; }
  .state { flex-wrap: nowrap; align-items: baseline; }
  .state p { flex: 1; min-width: 0; height: 2.8em; overflow: hidden; }
  @container (width >= 560px) { .state p { height: auto; white-space: nowrap; text-overflow: ellipsis; } }
  .fault { color: var(--alarm); overflow-wrap: anywhere; }
  .fault pre { margin-top: 0.3em; color: var(--ink); }
  .fault pre, .printed { max-height: 11em; }
  .checks { margin: 0; padding: 0; list-style: none; }
  .checks li { display: grid; grid-template-columns: 1.4em 1fr; padding: 0.1em 0; }
  .passed span, .solved { color: var(--good); font-weight: 600; }
  .failed span { color: var(--alarm); font-weight: 600; }

  .bench .cm-editor { max-height: 22em; border: 1px solid var(--line); border-radius: 0.4em; overflow: hidden; }
  .bench .cm-editor.cm-focused { outline: 2px solid var(--accent); outline-offset: -1px; }
  .bench .cm-editor .cm-scroller { container-type: inline-size; overflow: auto; font: 0.9em / 1.5 ui-monospace, Menlo, Consolas, monospace; }
  .bench .cm-editor .cm-content { min-height: 15.6em; outline: none; caret-color: var(--ink); }
  .bench .cm-editor .cm-gutters { background: var(--wash); color: var(--muted); border: 0; }
  .cm-fault { background: color-mix(in srgb, var(--alarm) 10%, var(--paper)); }
  .cm-note {
    position: sticky; left: 2.4em; width: calc(100cqw - 3em); padding: 0.15em 0.6em; border-left: 3px solid var(--alarm); color: var(--alarm);
    font-family: var(--optim-font, system-ui, sans-serif); white-space: normal; overflow-wrap: anywhere;
  }
  .tok-keyword { color: light-dark(#8331a8, #d6a4f5); }
  .tok-string, .tok-string2 { color: var(--good); }
  .tok-number, .tok-bool { color: light-dark(#9a4a00, #f2b477); }
  .tok-comment { color: var(--muted); font-style: italic; }
  .tok-className, .tok-definition { color: var(--accent); }
`;
