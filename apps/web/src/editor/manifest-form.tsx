import { messageOf } from '@tiphys/core';
import { CircleAlert, CircleCheck, Network, TriangleAlert, Upload } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useAction } from '../api/action.ts';
import { once, pause, useLive, type Live } from '../api/live.ts';
import { PlanView } from '../graph/plan-view.tsx';
import { ActionButton } from '../ui/controls.tsx';
import { ErrorNote, Note } from '../ui/states.tsx';
import { CodeEditor, type EditorHandle } from './code-editor.tsx';
import type { Draft } from './draft.ts';
import { findingsIn, objectIn, type Finding } from './manifest.ts';

interface ManifestFormProps<T> {
  text: string;
  draft: Draft<T>;
  /** Without it the text cannot be edited. */
  onChange?: (text: string) => void;
  /** Where the templates that it refers to are looked for. */
  namespace: string;
  /** Without one there is no button. */
  verb?: string;
  save: () => Promise<void>;
  /** Stands beside the button while nothing is unsaved. */
  status?: string;
  /** The start of the toolbar. */
  controls?: ReactNode;
  /** Notes above the text. */
  children?: ReactNode;
}

const typingPauseMs = 300;

export function ManifestForm<T>(props: ManifestFormProps<T>): ReactNode {
  const { text, draft, onChange, namespace, verb, save } = props;
  const [showsGraph, setShowsGraph] = useState(() => innerWidth >= 1100);
  const editor = useRef<EditorHandle>(null);
  const filePicker = useRef<HTMLInputElement>(null);
  const action = useAction();
  const lint = useLive(
    `${namespace}\n${text}`,
    once((signal) => pause(typingPauseMs, signal).then(() => findingsIn(text, namespace, signal))),
  );
  const hasErrors = lint.value?.some(({ severity }) => severity === 'error');

  async function open(input: HTMLInputElement): Promise<void> {
    const content = await input.files?.[0]?.text();
    input.value = '';
    // The editor would change the line ends itself, and report that as a further edit.
    if (content !== undefined) onChange?.(content.replaceAll(/\r\n?/g, '\n'));
  }

  return (
    <>
      <div className="toolbar">
        {props.controls}
        {onChange && (
          <button onClick={() => filePicker.current?.click()}>
            <Upload /> Open a file
          </button>
        )}
        <input ref={filePicker} type="file" hidden onChange={({ target }) => void open(target)} />
        <button aria-pressed={showsGraph} onClick={() => setShowsGraph(!showsGraph)}>
          <Network /> Show the graph
        </button>
        <div className="row actions">
          <span role="status" className="quiet">
            {draft.value === undefined && props.status}
          </span>
          {draft.value !== undefined && !action.isBusy && (
            <button onClick={() => confirm('Discard what you typed?') && draft.set(undefined)}>Discard</button>
          )}
          {verb && (
            <ActionButton className="primary" isBusy={action.isBusy} onClick={() => action.run(save)}>
              {verb}
            </ActionButton>
          )}
        </div>
      </div>
      {draft.isRestored && <Note>This is the text that you typed here before, and have not stored.</Note>}
      {props.children}
      <ErrorNote error={action.error} />
      <div className="split editing">
        <div className="pane">
          <CodeEditor ref={editor} text={text} onChange={onChange} findings={lint.value} />
          <div className="findings" role="region" aria-label="Problems" aria-live="polite">
            <Findings lint={lint} onChoose={(finding) => editor.current?.goTo(finding)} />
          </div>
        </div>
        {showsGraph && (
          <div className="pane">
            <PlanView
              object={hasErrors === false ? objectIn(text) : undefined}
              namespace={namespace}
              isBroken={hasErrors}
            />
          </div>
        )}
      </div>
    </>
  );
}

function Findings({ lint, onChoose }: { lint: Live<Finding[]>; onChoose: (finding: Finding) => void }): ReactNode {
  if (lint.error !== undefined) return <p className="quiet">It could not be checked. {messageOf(lint.error)}</p>;
  if (!lint.value) return <p className="quiet">Checking…</p>;
  if (lint.value.length === 0) {
    return (
      <p className="row">
        <CircleCheck className="phase-icon" data-phase="Succeeded" /> No problems
      </p>
    );
  }
  return lint.value.map((finding, index) => {
    const [Icon, tone] = finding.severity === 'error' ? [CircleAlert, 'Failed'] : [TriangleAlert, 'Pending'];
    return (
      <button key={index} className="line" onClick={() => onChoose(finding)}>
        <Icon className="phase-icon" data-phase={tone} />
        <span className="quiet">Line {finding.line}</span> <span>{finding.message}</span>
      </button>
    );
  });
}
