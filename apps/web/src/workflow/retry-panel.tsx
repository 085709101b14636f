import type { RetryPreview } from '@tiphys/api';
import type { NodeStatus, Workflow } from '@tiphys/core';
import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { ParameterFields } from '../forms/parameter-fields.tsx';
import { phaseOfNode } from '../graph/phases.ts';
import { isPlainGroup, nameOf, type Structure } from '../graph/structure.ts';
import { isArchived, useQuery } from '../shell/paths.ts';
import { ActionButton, Form } from '../ui/controls.tsx';
import { counted } from '../ui/format.ts';
import { SidePanel } from '../ui/layout.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { ErrorNote, Note } from '../ui/states.tsx';
import { retry as sendRetry } from './actions.ts';
import type { Retry } from './use-retry.ts';

interface RetryPanelProps {
  workflow: Workflow;
  structure: Structure;
  retry: Retry;
  reload: () => void;
}

export function RetryPanel({ workflow, structure, retry, reload }: RetryPanelProps): ReactNode {
  const [, changeQuery] = useQuery();
  const { action, parameters } = retry;
  const also = structure.nodes.get(retry.alsoId ?? '');

  async function confirm(): Promise<void> {
    await sendRetry(workflow, retry.options);
    if (isArchived(workflow)) {
      // It lives again, under a new UID.
      changeQuery({ uid: undefined });
      reload();
    }
    retry.finish();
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
            <fieldset className="stack" disabled={action.isBusy}>
              <legend>Parameters</legend>
              <ParameterFields parameters={parameters} typed={retry.typed} onChange={retry.type} />
            </fieldset>
          )}
          {retry.isOvertaken && <Note tone="wait">Somebody else has retried it meanwhile.</Note>}
          <ErrorNote error={action.error ?? retry.preview.error} />
          <div className="row">
            <ActionButton className="primary" autoFocus aria-disabled={!retry.preview.value} isBusy={action.isBusy}>
              Retry now
            </ActionButton>
            <button type="button" disabled={action.isBusy} onClick={retry.finish}>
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
