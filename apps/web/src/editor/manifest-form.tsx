import { messageOf, type KubernetesObject, type Workflow } from '@tiphys/core';
import { CircleAlert, CircleCheck, TriangleAlert, Upload } from 'lucide-react';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import { useAction } from '../api/action.ts';
import { once, pause, useLive, type Live } from '../api/live.ts';
import { ErrorNote } from '../ui/states.tsx';
import { CodeEditor, type EditorHandle } from './code-editor.tsx';
import { findingsIn, readObject, toYaml, type Finding } from './manifest.ts';

/** Writing out more, again at each change, would hold up the page. */
const mostNodesShown = 500;

export function WorkflowYaml({ workflow }: { workflow: Workflow }): ReactNode {
  const text = useMemo(() => {
    const count = Object.keys(workflow.status?.nodes ?? {}).length;
    if (count <= mostNodesShown) return toYaml(workflow);
    const shown: Workflow = { ...workflow, status: { ...workflow.status, nodes: undefined } };
    return `# The ${count} entries of status.nodes are left out. \`argo get -o yaml\` prints them.\n${toYaml(shown)}`;
  }, [workflow]);
  return <CodeEditor text={text} />;
}

interface ManifestFormProps {
  initial: KubernetesObject;
  namespace: string;
  verb: string;
  /** What it returns replaces the text, which then shows what was stored. */
  save: (object: KubernetesObject) => Promise<KubernetesObject | void>;
  children?: ReactNode;
}

const typingPauseMs = 300;

export function ManifestForm({ initial, namespace, verb, save, children }: ManifestFormProps): ReactNode {
  const [text, setText] = useState(() => toYaml(initial));
  const [savedText, setSavedText] = useState<string>();
  const editor = useRef<EditorHandle>(null);
  const filePicker = useRef<HTMLInputElement>(null);
  const action = useAction();
  const lint = useLive(
    `${namespace}\n${text}`,
    once((signal) => pause(typingPauseMs, signal).then(() => findingsIn(text, namespace, signal))),
  );

  async function submit(): Promise<void> {
    const saved = await save(readObject(text).object);
    if (!saved) return;
    setText(toYaml(saved));
    setSavedText(toYaml(saved));
  }

  async function open(input: HTMLInputElement): Promise<void> {
    const content = await input.files?.[0]?.text();
    input.value = '';
    if (content !== undefined) setText(content);
  }

  return (
    <>
      <div className="toolbar">
        {children}
        <button onClick={() => filePicker.current?.click()}>
          <Upload /> Open a file
        </button>
        <input ref={filePicker} type="file" hidden onChange={({ target }) => action.run(() => open(target))} />
        <div className="row actions">
          {savedText === text && <span role="status">Saved</span>}
          <button className="primary" aria-busy={action.isBusy} onClick={() => action.run(submit)}>
            {verb}
          </button>
        </div>
      </div>
      <ErrorNote error={action.error} />
      <CodeEditor ref={editor} text={text} onChange={setText} findings={lint.value} />
      <div className="findings" role="region" aria-label="Problems" aria-live="polite">
        <Findings lint={lint} onChoose={(finding) => editor.current?.goTo(finding)} />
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
