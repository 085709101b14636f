import { isFailure, type Workflow } from '@tiphys/core';
import { CircleCheck, GitCompareArrows } from 'lucide-react';
import pLimit from 'p-limit';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { failureOf } from '../api/action.ts';
import { useRights } from '../api/rights.ts';
import { comparisonPath, isArchived } from '../shell/paths.ts';
import { Dialog } from '../ui/dialog.tsx';
import { counted } from '../ui/format.ts';
import { PhaseIcon, phaseOf } from '../ui/phase.tsx';
import { actions, isOffered, type ActionName } from '../workflow/actions.ts';
import { RecordChoice } from '../workflow/dialogs.tsx';

interface Bulk {
  name: ActionName;
  /** As they were when the dialog opened. */
  workflows: Workflow[];
  leftOut: number;
}

/** What can be done to the chosen rows. Each action takes those that it applies to, and names them first. */
export function BulkActions({ workflows, onDone }: { workflows: Workflow[]; onDone: () => void }): ReactNode {
  const [bulk, setBulk] = useState<Bulk>();
  const may = useRights('workflows', ...workflows.map(({ metadata: { namespace } }) => ({ namespace })));

  function button(name: ActionName): ReactNode {
    const Icon = actions[name].icon;
    const fit = workflows.filter((workflow) => {
      const place = { namespace: workflow.metadata.namespace };
      // A retry of one that succeeded needs a step to be chosen.
      return (
        isOffered(name, workflow, (verb) => may(verb, place)) && (name !== 'Retry' || isFailure(workflow.status?.phase))
      );
    });
    return (
      fit.length > 0 && (
        <button key={name} onClick={() => setBulk({ name, workflows: fit, leftOut: workflows.length - fit.length })}>
          <Icon /> {name}
        </button>
      )
    );
  }

  return (
    <>
      {workflows.length > 0 && (
        <div className="toolbar bulk" role="toolbar" aria-label="Chosen workflows">
          <b>{workflows.length} chosen</b>
          {(Object.keys(actions) as ActionName[]).map(button)}
          {workflows.length === 2 && (
            <Link className="button" href={comparisonPath(...workflows.toReversed())}>
              <GitCompareArrows /> Compare
            </Link>
          )}
          <button className="actions" onClick={onDone}>
            Clear
          </button>
        </div>
      )}
      {bulk && <BulkDialog {...bulk} onDone={onDone} onClose={() => setBulk(undefined)} />}
    </>
  );
}

function BulkDialog({
  name,
  workflows,
  leftOut,
  onDone,
  onClose,
}: Bulk & Record<'onDone' | 'onClose', () => void>): ReactNode {
  const { effect, isDestructive, run } = actions[name];
  const [alsoRecord, setAlsoRecord] = useState(false);
  // `true` for one that is done, and else why it failed.
  const [outcomes, setOutcomes] = useState<ReadonlyMap<Workflow, true | string>>(new Map());
  const archived = workflows.filter(isArchived).length;

  async function runAll(): Promise<void> {
    const left = workflows.filter((workflow) => outcomes.get(workflow) !== true);
    const results = await pLimit(4).map(left, async (workflow) => {
      const outcome = await run(workflow, { alsoRecord }).then(() => true as const, failureOf);
      setOutcomes((last) => new Map(last).set(workflow, outcome));
      return outcome;
    });
    const failures = results.filter((outcome) => outcome !== true).length;
    if (failures > 0)
      throw new Error(`It failed for ${failures} of ${workflows.length}. Trying again takes only those.`);
    onDone();
  }

  return (
    <Dialog
      title={`${name} ${counted(workflows.length, 'workflow')}?`}
      verb={name}
      isDestructive={isDestructive}
      onConfirm={runAll}
      onClose={onClose}
    >
      <p>{effect}</p>
      {name === 'Delete' && archived > 0 && (
        <p>For {archived} of them, this removes the last record, from the archive.</p>
      )}
      <ul className="plan chosen" aria-label="Workflows">
        {workflows.map((workflow) => {
          const outcome = outcomes.get(workflow);
          return (
            <li key={workflow.metadata.uid}>
              <span className="row">
                <PhaseIcon phase={phaseOf(workflow)} />
                <span className="clipped">
                  {workflow.metadata.namespace}/{workflow.metadata.name}
                </span>
                {isArchived(workflow) && <span className="tag">archived</span>}
                {outcome === true && <CircleCheck className="actions" role="img" aria-label="Done" />}
              </span>
              {typeof outcome === 'string' && <small className="warning">{outcome}</small>}
            </li>
          );
        })}
      </ul>
      {leftOut > 0 && <p className="quiet">It does not apply to {counted(leftOut, 'other')} that you chose.</p>}
      {name === 'Delete' && <RecordChoice workflows={workflows} isChecked={alsoRecord} onChange={setAlsoRecord} />}
    </Dialog>
  );
}
