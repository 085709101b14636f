import type { RetryPreview } from '@tiphys/api';
import { isFinished, type NodeStatus, type RequestOptions, type Workflow } from '@tiphys/core';
import { RotateCcw } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useAction } from '../api/action.ts';
import { call, post, route } from '../api/client.ts';
import { once, pause, useLive, type Live } from '../api/live.ts';
import { phaseOfNode } from '../graph/phases.ts';
import { isPlainGroup, nameOf, type Structure } from '../graph/structure.ts';
import { isArchived, useQuery } from '../shell/paths.ts';
import { Form } from '../ui/controls.tsx';
import { counted } from '../ui/format.ts';
import { SidePanel } from '../ui/layout.tsx';
import { assignmentsOf, ParameterFields, type Typed } from '../ui/parameter-fields.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { ErrorNote } from '../ui/states.tsx';
import { refOf } from './live-workflow.ts';
import { argumentsOf } from './summary.tsx';

/** A retry that is being prepared. The graph and the panel share it. */
export interface Retry {
  isOpen: boolean;
  /** A step that is to run again though it did not fail. */
  alsoId?: string;
  typed: Typed;
  options: RequestOptions<'retry'>;
  preview: Live<RetryPreview | undefined>;
  rerun?: ReadonlySet<string>;
  open: () => void;
  close: () => void;
  toggle: (id: string) => void;
  type: (typed: Typed) => void;
}

export function useRetry(workflow: Workflow): Retry {
  const { namespace, name, uid } = workflow.metadata;
  const { phase, finishedAt } = workflow.status ?? {};
  const [draft, setDraft] = useState<{ alsoId?: string; typed: Typed }>();
  // Somebody else has retried it meanwhile.
  if (draft && !isFinished(phase)) setDraft(undefined);
  const { alsoId, typed = new Map<string, string>() } = draft ?? {};
  const also = alsoId && { restartSuccessful: true, nodeFieldSelector: `id=${alsoId}` };
  const options = { ...also, parameters: assignmentsOf(typed) };
  const hasPlan = draft !== undefined && (phase !== 'Succeeded' || alsoId !== undefined);

  // The server asks the controller's own planner, so the preview cannot differ from the retry.
  const preview = useLive(
    JSON.stringify([hasPlan, options, finishedAt]),
    once(async (signal) => {
      if (!hasPlan) return undefined;
      if (typed.size > 0) await pause(300, signal);
      return post<RetryPreview>(
        route`api/v1/workflows/${namespace}/${name}/retry-plan`,
        { ...options, uid },
        { signal },
      );
    }),
  );
  return {
    isOpen: draft !== undefined,
    alsoId,
    typed,
    options,
    preview,
    rerun: useMemo(
      () => preview.value && new Set(preview.value.nodes).difference(new Set(preview.value.dropped)),
      [preview.value],
    ),
    open: () => setDraft(draft ?? { typed }),
    close: () => setDraft(undefined),
    toggle: (id) => setDraft({ typed, alsoId: id === alsoId ? undefined : id }),
    type: (next) => setDraft({ alsoId, typed: next }),
  };
}

interface RetryPanelProps {
  workflow: Workflow;
  structure: Structure;
  retry: Retry;
  reload: () => void;
}

export function RetryPanel({ workflow, structure, retry, reload }: RetryPanelProps): ReactNode {
  const [, changeQuery] = useQuery();
  const action = useAction();
  const also = structure.nodes.get(retry.alsoId ?? '');
  const parameters = argumentsOf(workflow);

  async function confirm(): Promise<void> {
    const request = { ...refOf(workflow), ...retry.options };
    if (isArchived(workflow)) {
      await call('RetryArchivedWorkflow', { ...request, uid: workflow.metadata.uid });
      // It lives again, under a new UID.
      changeQuery({ uid: undefined });
      reload();
    } else {
      await call('RetryWorkflow', request);
    }
    retry.close();
  }

  return (
    <SidePanel title="Retry" icon={<RotateCcw />} onClose={retry.close}>
      <div className="scroll padded">
        <Form onSubmit={() => retry.preview.value && action.run(confirm)}>
          <p>
            {also ? (
              <>
                <b>{nameOf(also)}</b> is added. Choose it again to take it out.
              </>
            ) : (
              'Failed steps run again, with all that depends on them. To add a step that succeeded, choose it in the graph.'
            )}
          </p>
          {parameters.length > 0 && (
            <fieldset className="stack">
              <legend>Parameters</legend>
              <ParameterFields parameters={parameters} typed={retry.typed} onChange={retry.type} />
            </fieldset>
          )}
          <ErrorNote error={action.error ?? retry.preview.error} />
          <div className="row">
            <button className="primary" autoFocus aria-disabled={!retry.preview.value} aria-busy={action.isBusy}>
              Retry now
            </button>
            <button type="button" onClick={retry.close}>
              Cancel
            </button>
          </div>
          {retry.preview.value && <Plan structure={structure} preview={retry.preview.value} />}
        </Form>
      </div>
    </SidePanel>
  );
}

const mostListed = 50;

function Plan({ structure: { nodes }, preview }: { structure: Structure; preview: RetryPreview }): ReactNode {
  const { added = [], undecided = [], pods } = preview;
  const [ids, dropped] = [new Set(preview.nodes), new Set(preview.dropped)];
  const steps = [...nodes.values()].filter(
    (node) => ids.has(node.id) && node.type !== 'Skipped' && !isPlainGroup(nodes, node) && !node.nodeFlag?.retried,
  );
  const known = (node: NodeStatus): Listed => ({ key: node.id, name: nameOf(node), phase: phaseOfNode(node) });
  // A step that has no node yet is shown by its path below the workflow.
  const named = (name: string): Listed => ({ key: name, name: name.replace(/^[^.[]*(\[\d+])?\./, '') });
  const again = steps.filter(({ id }) => !dropped.has(id));
  const leaving = steps.filter(({ id }) => dropped.has(id));
  return (
    <section aria-label="Plan">
      <Steps what="will run again" steps={again.map(known)} />
      {added.length > 0 && <Steps what="will run for the first time" steps={added.map(named)} />}
      {leaving.length > 0 && <Steps what="will not run again" steps={leaving.map(known)} />}
      {undecided.length > 0 && <Steps what="will be decided during the run" steps={undecided.map(named)} />}
      {pods.length > 0 && <p className="quiet">This deletes {counted(pods.length, 'pod')}, logs included.</p>}
    </section>
  );
}

interface Listed {
  key: string;
  name: string;
  phase?: ReturnType<typeof phaseOfNode>;
}

function Steps({ what, steps }: { what: string; steps: Listed[] }): ReactNode {
  return (
    <>
      <h3>
        {counted(steps.length, 'step')} {what}
      </h3>
      <ul className="plan">
        {steps.slice(0, mostListed).map(({ key, name, phase }) => (
          <li key={key} className="row">
            {phase && <PhaseIcon phase={phase} />} <span className="clipped">{name}</span>
          </li>
        ))}
        {steps.length > mostListed && <li>and {(steps.length - mostListed).toLocaleString('en')} more</li>}
      </ul>
    </>
  );
}
