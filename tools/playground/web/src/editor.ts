// One text in CodeMirror, with its problems at their lines.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "./protocol";

const COLORS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.heading, color: "var(--accent)", fontWeight: "700" },
  { tag: [tags.keyword, tags.propertyName, tags.atom], color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--code-text)" },
  { tag: [tags.number, tags.operator], color: "var(--code-sign)" },
]);

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  /** `onEdit` is told whether the text is all that was just pasted. */
  constructor(
    parent: HTMLElement,
    label: string,
    language: Extension,
    onEdit: (text: string, isPastedWhole: boolean) => void,
  ) {
    this.#extensions = [
      language,
      lineNumbers(),
      lintGutter(),
      history(),
      highlightActiveLine(),
      syntaxHighlighting(COLORS),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, changes, state, transactions }) => {
        if (!docChanged) return;
        let kept = 0;
        changes.iterGaps((_from, _to, length) => (kept += length));
        const isPaste = transactions.some((it) => it.isUserEvent("input.paste"));
        onEdit(state.doc.toString(), isPaste && kept === 0);
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  /** Takes another text, and forgets the history. */
  show(doc: string): void {
    if (doc === this.#view.state.doc.toString()) return;
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  mark(problems: Problem[]): void {
    const diagnostics = problems
      .filter((it) => it.line !== 0)
      .map((it): Diagnostic => ({
        ...this.#range(it),
        severity: it.isError ? "error" : "warning",
        message: it.help ? `${it.message}\n${it.help}` : it.message,
      }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  goTo(place: Pick<Problem, "line" | "columns">): void {
    const { from, to } = this.#range(place);
    this.#view.dispatch({
      selection: { anchor: from, head: place.columns ? to : from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  #range({ line, columns }: Pick<Problem, "line" | "columns">): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, to, length } = doc.line(Math.min(line, doc.lines));
    const [start, end] = columns ?? [0, length];
    return { from: Math.min(from + start, to), to: Math.min(from + end, to) };
  }
}
