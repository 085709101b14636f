import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { foldGutter, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Position } from '@tiphys/core';
import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  type ReactNode,
  type Ref,
} from 'react';
import { assistance } from './assistance.ts';
import type { Finding } from './manifest.ts';

export interface EditorHandle {
  goTo(position: Position): void;
}

interface CodeEditorProps {
  text: string;
  /** Without it the text cannot be edited. */
  onChange?: (text: string) => void;
  findings?: readonly Finding[];
  ref?: Ref<EditorHandle>;
}

/** Tab is left to move the focus, so the editor is no trap for the keyboard. */
export function CodeEditor({ text, onChange, findings, ref }: CodeEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent((next: string) => next !== text && onChange?.(next));
  const currentText = useEffectEvent(() => text);
  const isReadOnly = !onChange;

  useLayoutEffect(() => {
    const editor = new EditorView({
      doc: currentText(),
      parent: parent.current ?? undefined,
      extensions: [
        EditorView.cspNonce.of(document.querySelector('script')?.nonce ?? ''),
        EditorView.contentAttributes.of({ 'aria-label': 'YAML' }),
        EditorState.readOnly.of(isReadOnly),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
        isReadOnly ? [] : [lintGutter(), assistance],
        lineNumbers(),
        foldGutter(),
        history(),
        yaml(),
        syntaxHighlighting(classHighlighter),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [isReadOnly]);

  // A later effect could run after the next key, and would then undo it.
  useLayoutEffect(() => {
    const editor = view.current;
    const current = editor?.state.doc.toString() ?? '';
    if (current === text) return;
    // The start and the end that they share stay, and with them the reader's place.
    const shortest = Math.min(current.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shortest && current[from] === text[from]) from++;
    while (from + tail < shortest && current.at(-1 - tail) === text.at(-1 - tail)) tail++;
    editor?.dispatch({ changes: { from, to: current.length - tail, insert: text.slice(from, text.length - tail) } });
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !findings) return;
    const diagnostics = findings.map((finding) => diagnosticOf(finding, editor.state.doc));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [findings]);

  useImperativeHandle(ref, () => ({
    goTo(position) {
      const editor = view.current;
      editor?.dispatch({ selection: { anchor: rangeAt(position, editor.state.doc).from }, scrollIntoView: true });
      editor?.focus();
    },
  }));

  return <div ref={parent} className="editor" />;
}

function rangeAt({ line, column }: Position, text: Text): { from: number; to: number } {
  const { from, to } = text.line(Math.min(line, text.lines));
  return { from: Math.min(from + column - 1, to), to };
}

function diagnosticOf({ severity, message, ...position }: Finding, text: Text): Diagnostic {
  return { ...rangeAt(position, text), severity, message };
}
