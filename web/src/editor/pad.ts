/** The text area: CodeMirror, set up for Python. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Fault } from "./sandbox.ts";

class Note extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  toDOM(): HTMLElement {
    const note = document.createElement("div");
    return Object.assign(note, { className: "cm-note", textContent: this.text });
  }
}

const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (held, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ?? held.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Pad {
  private readonly view: EditorView;

  constructor(
    root: ShadowRoot,
    private readonly edited: () => void,
    private readonly run: () => void,
  ) {
    this.view = new EditorView({ root });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Shows another text, with a history of its own. This is no edit. */
  open(doc: string): void {
    const run = () => {
      this.run();
      return true;
    };
    const extensions = [
      lineNumbers(),
      history(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      marks,
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({
        "aria-label": "Python code",
        "aria-describedby": "pad-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.edited()),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
    this.view.scrollDOM.scrollTop = 0;
  }

  /** Puts the fault under its line, or with none, takes the last one away. */
  mark(fault?: Fault): void {
    const { doc } = this.view.state;
    if (!fault?.line) return void this.view.dispatch({ effects: setMarks.of(Decoration.none) });
    const { from, to } = doc.line(Math.max(1, Math.min(fault.line, doc.lines)));
    const shown = Decoration.set([
      Decoration.line({ class: "cm-fault" }).range(from),
      Decoration.widget({ widget: new Note(fault.cause), block: true, side: 1 }).range(to),
    ]);
    this.view.dispatch({ effects: setMarks.of(shown) });
    this.reveal(from);
  }

  /** Only the editor scrolls: a fault may come during a drag, when the page must keep still. */
  reveal(position: number): void {
    const { scrollDOM: scroller } = this.view;
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(position, view.state.doc.length)).top,
      write: (top) => {
        const third = scroller.clientHeight / 3;
        if (Math.abs(top - third - scroller.scrollTop) > third) scroller.scrollTop = top - third;
      },
    });
  }
}
