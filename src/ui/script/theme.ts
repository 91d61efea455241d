import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const look = EditorView.theme(
  {
    '&': { height: '100%', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'ui-monospace, Menlo, Consolas, "Liberation Mono", monospace' },
    '.cm-content': { caretColor: 'var(--chalk)', outline: 'none' },
    '.cm-line': { paddingLeft: 'calc(6ch + 6px)', textIndent: '-6ch' },
    '.cm-gutters': { border: 'none', color: '#6f808a', background: 'transparent' },
    '.cm-activeLine': { background: '#ffffff0d' },
    '.cm-tooltip, .cm-panels': {
      border: '1px solid var(--edge)',
      color: 'var(--chalk)',
      background: 'var(--raised)',
    },
    '.cm-tooltip': { maxWidth: '420px' },
    '.cm-tooltip p': { padding: '4px 8px' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { color: 'var(--night)', background: 'var(--amber)' },
    '.cm-lintRange-error': { backgroundColor: '#ff7b9333' },
  },
  { dark: true },
);

const colours = HighlightStyle.define([
  { tag: tags.string, color: 'var(--mint)' },
  { tag: tags.propertyName, color: 'var(--sky)' },
  { tag: [tags.number, tags.atom], color: 'var(--amber)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

export const theme: Extension = [look, syntaxHighlighting(colours)];
