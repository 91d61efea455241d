import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, StreamLanguage } from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, Transaction } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  hoverTooltip,
  keymap,
  lineNumbers,
  tooltips,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { placeInJson } from '../../formats/json.ts';
import { InputError } from '../../world/input-error.ts';
import { el } from '../panels/dom.ts';
import type { Session } from '../session/session.ts';
import type { Workbench } from '../workbench.ts';
import { complete, explainAt } from './assist.ts';
import { changesUnder } from './merge.ts';
import { theme } from './theme.ts';

/** Typing takes effect after a pause this long. */
const SETTLE_MS = 400;
/** Typing after a longer pause is another step for the page's undo. */
const NEW_STEP_MS = 3000;
/** Following play in a large document takes no more than one part in this many of the time. */
const TIME_SHARE = 10;
const LANGUAGE = StreamLanguage.define({
  ...json,
  tokenTable: { property: tags.propertyName },
  languageData: { ...json.languageData, commentTokens: { line: '//' } },
});
const PLACE = /^line (\d+), column (\d+)(?:: )?/;

/** Shows the document's text, and gives it back as it is typed. */
export class ScriptEditor {
  private readonly view = new EditorView();
  private readonly verdict = el('button', { type: 'button', ariaLive: 'polite' });
  private session?: Session;
  /** The document's text when the editor last agreed with it. */
  private base = '';
  private refusal?: unknown;
  private timer?: ReturnType<typeof setTimeout>;
  private typedAt = 0;
  private followAfter = 0;

  constructor(
    private readonly bench: Workbench,
    parent: HTMLElement,
    private readonly save: () => void,
  ) {
    parent.replaceChildren(this.view.dom, this.verdict);
    this.refresh();
  }

  refresh(): void {
    const { bench } = this;
    if (bench.session !== this.session) this.begin();
    else if (performance.now() >= this.followAfter) this.follow();
    if (!bench.draft && bench.session.runLog.refusal !== this.refusal) this.showRefusal();
    if (bench.pointedAt) this.reveal(this.offsetOf(placeInJson(this.text, bench.pointedAt)));
    bench.pointedAt = undefined;
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  private begin(): void {
    const { session, draft } = this.bench;
    this.session = session;
    this.base = draft?.base ?? session.document.text;
    this.view.setState(EditorState.create({ doc: draft?.text ?? this.base, extensions: this.extensions() }));
    this.settle();
  }

  /** Takes in what play, drawing or undo has done to the document, beneath whatever is being typed. */
  private follow(): void {
    const { bench, view } = this;
    const start = performance.now();
    const { text } = bench.session.document;
    if (text === this.base) return;
    const changes = changesUnder(this.text, this.base, text);
    let first: number | undefined;
    changes.iterChangedRanges((_from, _to, from) => (first ??= from));
    this.base = text;
    view.dispatch({
      changes,
      annotations: [Transaction.addToHistory.of(false), Transaction.remote.of(true)],
      effects:
        first !== undefined && !view.hasFocus
          ? EditorView.scrollIntoView(first, { y: 'nearest', yMargin: 60 })
          : [],
    });
    if (bench.draft) this.onTyped();
    this.followAfter = start + TIME_SHARE * (performance.now() - start);
  }

  private onTyped(): void {
    if (performance.now() - this.typedAt > NEW_STEP_MS) this.bench.history.endGesture();
    this.typedAt = performance.now();
    this.bench.type(this.text, this.base);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), SETTLE_MS);
  }

  private settle(): void {
    const { bench } = this;
    if (bench.session !== this.session) return;
    this.follow();
    clearTimeout(this.timer);
    try {
      if (bench.draft) bench.rewrite(this.text);
      this.base = bench.session.document.text;
      this.showRefusal();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.showError(error.message, ' The scene plays the last good version.');
    }
  }

  /** A command can be well written and still fail when its time comes. */
  private showRefusal(): void {
    const { refusal } = this.bench.session.runLog;
    this.refusal = refusal;
    if (refusal)
      return this.showError(`${placeInJson(this.text, refusal.error.path)}: ${refusal.error.message}`, '');
    this.view.dispatch(setDiagnostics(this.view.state, []));
    const textContent = 'Edits replay to the same tick. Ctrl+Space completes.';
    Object.assign(this.verdict, { className: 'verdict muted', disabled: true, textContent });
  }

  private showError(message: string, consequence: string): void {
    const { view, verdict } = this;
    const from = this.offsetOf(message);
    const rest = view.state.sliceDoc(from, view.state.doc.lineAt(from).to);
    const to = from + /^(?:"[^"]*"?|[^\s,]*)/.exec(rest)![0].length;
    const diagnostic: Diagnostic = { from, to, severity: 'error', message: message.replace(PLACE, '') };
    view.dispatch(setDiagnostics(view.state, [diagnostic]));
    Object.assign(verdict, {
      className: 'verdict failed',
      disabled: false,
      textContent: `${message}.${consequence}`,
    });
    verdict.onclick = () => (this.reveal(from), view.focus());
  }

  /** Where a message that starts with a line and a column points. */
  private offsetOf(message: string): number {
    const [, line = 1, column = 1] = PLACE.exec(message) ?? [];
    const { from, to } = this.view.state.doc.line(Number(line));
    return Math.min(to, from + Number(column) - 1);
  }

  private reveal(anchor: number): void {
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'center' }),
    });
  }

  private extensions(): Extension {
    const { bench } = this;
    const save = (): boolean => (this.settle(), this.save(), true);
    return [
      LANGUAGE,
      theme,
      lineNumbers(),
      highlightActiveLine(),
      history(),
      search({ top: true }),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Scenario text' }),
      EditorState.readOnly.of(bench.session.horizon !== undefined),
      tooltips({ parent: document.body }),
      autocompletion({ icons: false, override: [(context) => complete(context, bench.session.scenario)] }),
      hoverTooltip(
        async (_view, pos) => {
          const about = await explainAt(this.text, pos);
          return about ? { pos, above: true, create: () => ({ dom: el('p', {}, about) }) } : null;
        },
        { hideOnChange: true },
      ),
      keymap.of([
        { key: 'Mod-s', run: save },
        { key: 'Tab', run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.updateListener.of(({ transactions, focusChanged, view }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote)))
          this.onTyped();
        if (focusChanged && !view.hasFocus) this.settle();
      }),
      // The page opens a dropped file, which the editor would paste.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => (dataTransfer?.files.length ?? 0) > 0 }),
    ];
  }
}
