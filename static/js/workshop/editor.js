// CodeMirror, for Python. Escape and then Tab leaves it.

import * as vendored from "../../vendor/codemirror.js";
import { hanging, typeOver } from "../studio-editor.js";

/** @type {any} The bundle is minified, and has no types. */
const cm = vendored;
const { EditorView, tags } = cm;

// The classes that the server gives to highlighted code.
const colours = cm.HighlightStyle.define([
  { tag: tags.comment, class: "c" },
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "n" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "f" },
]);

const RUNNING = cm.Decoration.line({ class: "running" });

export class Editor {
  /** The line that the drawn run's step is on, or 0. */
  running = 0;

  /**
   * @param {HTMLElement} parent
   * @param {string} text
   * @param {{ changed: () => void, run: () => void, check: () => void }} on
   */
  constructor(parent, text, on) {
    /** @param {() => void} action */
    const handled = (action) => () => (action(), true);
    const nonce = document.getElementById("style-nonce")?.nonce;
    this.view = new EditorView({
      doc: text,
      parent,
      extensions: [
        EditorView.cspNonce.of(nonce),
        EditorView.contentAttributes.of({
          "aria-label": "Your Python code",
          "aria-describedby": "editor-keys",
          tabindex: "0",
        }),
        EditorView.updateListener.of((/** @type {{ docChanged: boolean }} */ update) => {
          if (!update.docChanged) return;
          this.running = 0;
          on.changed();
          queueMicrotask(() => this.markError(0, ""));
        }),
        EditorView.decorations.of((/** @type {any} */ { state: { doc } }) => {
          const isThere = this.running >= 1 && this.running <= doc.lines;
          return cm.Decoration.set(isThere ? RUNNING.range(doc.line(this.running).from) : []);
        }),
        EditorView.lineWrapping,
        hanging,
        typeOver,
        cm.lineNumbers(),
        cm.highlightActiveLine(),
        cm.highlightActiveLineGutter(),
        cm.highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
        cm.history(),
        cm.bracketMatching(),
        cm.python(),
        cm.indentUnit.of("    "),
        cm.syntaxHighlighting(colours),
        cm.keymap.of([
          { key: "Mod-Enter", run: handled(on.run), shift: handled(on.check) },
          ...cm.defaultKeymap,
          ...cm.historyKeymap,
          ...cm.searchKeymap,
          cm.indentWithTab,
        ]),
      ],
    });
  }

  /** @returns {string} */
  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      annotations: cm.isolateHistory.of("full"),
    });
  }

  /** @param {number} line */
  markRunning(line) {
    if (line === this.running) return;
    this.running = line;
    const { state, scrollDOM } = this.view;
    this.view.dispatch({});
    if (!(line >= 1 && line <= state.doc.lines)) return;
    const { top, bottom } = this.view.lineBlockAt(state.doc.line(line).from);
    const { scrollTop, clientHeight } = scrollDOM;
    if (top < scrollTop || bottom + 16 > scrollTop + clientHeight) scrollDOM.scrollTop = top - clientHeight / 2;
  }

  /**
   * Underlines a line and scrolls to it. Line 0 clears the mark.
   * @param {number} line
   * @param {string} message
   */
  markError(line, message) {
    const { state } = this.view;
    if (!(line >= 1 && line <= state.doc.lines)) return this.view.dispatch(cm.setDiagnostics(state, []));
    const { from, to, text } = state.doc.line(line);
    const mark = { from: from + text.length - text.trimStart().length, to, severity: "error", message };
    this.view.dispatch(cm.setDiagnostics(state, [mark]));
    const { top } = this.view.lineBlockAt(from);
    this.view.scrollDOM.scrollTop = top - this.view.scrollDOM.clientHeight / 2;
  }
}
