import type { PlannedSteps } from '@tiphys/api';
import {
  isRecord,
  messageOf,
  templateNameOf,
  type KubernetesObject,
  type NodeStatus,
  type WorkflowSpec,
} from '@tiphys/core';
import { Network } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { post, route } from '../api/client.ts';
import { once, useLast, useLive } from '../api/live.ts';
import { Facts, SidePanel } from '../ui/layout.tsx';
import { Empty, Loading, Note } from '../ui/states.tsx';
import { GraphView } from './graph-view.tsx';
import { nameOf, structureOf } from './structure.ts';

interface PlanViewProps {
  /** A workflow, a template or a schedule. Without one, the last graph stays. */
  object: KubernetesObject | undefined;
  namespace: string;
  /** There is no object because the text has errors. */
  isBroken?: boolean;
}

type Specs = { spec?: WorkflowSpec & { workflowSpec?: WorkflowSpec } };

/** The steps that something would run, as the server's engine plans them. */
export function PlanView({ object, namespace, isBroken }: PlanViewProps): ReactNode {
  const [chosenEntry, setChosenEntry] = useState<string>();
  const [chosenId, setChosenId] = useState<string>();
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const { spec: outer = {} } = (useLast(object) ?? {}) as Specs;
  const spec = outer.workflowSpec ?? outer;
  // The object is as stored, so any field may be of another type.
  const names = [spec.templates ?? []]
    .flat()
    .flatMap((template) => (isRecord(template) && typeof template.name === 'string' ? template.name : []));
  const entrypoint =
    names.find((name) => name === chosenEntry) ?? spec.entrypoint ?? (spec.workflowTemplateRef ? undefined : names[0]);
  const body = object && {
    kind: object.kind,
    metadata: { name: object.metadata.name, generateName: object.metadata.generateName },
    spec: outer.workflowSpec ? { ...outer, workflowSpec: { ...spec, entrypoint } } : { ...spec, entrypoint },
  };
  const path = route`api/v1/plan/${namespace || 'default'}`;
  const live = useLive(
    JSON.stringify([path, body]),
    once(async (signal) => body && post<PlannedSteps>(path, body, { signal })),
  );
  const plan = useLast(live.value);
  const structure = useMemo(() => structureOf(plan?.nodes), [plan]);
  const fault = isBroken ? 'The text has errors.' : live.error !== undefined && messageOf(live.error);
  const node = structure.nodes.get(chosenId ?? '');
  const choose = (id: string): void =>
    structure.nodes.has(id) ? setChosenId(id) : setUnfolded(new Set(unfolded).add(id));

  return (
    <>
      <div className="toolbar">
        {names.length > 1 && (
          <select
            aria-label="Template to draw"
            value={entrypoint}
            onChange={({ target }) => setChosenEntry(target.value)}
          >
            {[...new Set([entrypoint, ...names])].sort().map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        <span className="quiet">What would run if every step succeeded</span>
      </div>
      {plan && fault && <Note tone="wait">This graph is out of date. {fault}</Note>}
      {!plan && !fault && <Loading />}
      {!plan && fault && (
        <Empty icon={Network} title="There is no graph">
          <p>{fault}</p>
        </Empty>
      )}
      {plan && (
        <div className="split">
          <GraphView structure={structure} unfolded={unfolded} chosenId={chosenId} isPlan onChoose={choose} />
          {node && <PlannedStep node={node} needs={plan.needs[node.id]} onClose={() => setChosenId(undefined)} />}
        </div>
      )}
    </>
  );
}

function PlannedStep({
  node,
  needs,
  onClose,
}: {
  node: NodeStatus;
  needs?: readonly string[];
  onClose: () => void;
}): ReactNode {
  const { templateRef, inputs, message } = node;
  return (
    <SidePanel title={nameOf(node)} onClose={onClose}>
      <div className="scroll padded stack" tabIndex={0}>
        <Facts
          of={[
            ['Template', (templateRef ? `${templateRef.name}/` : '') + templateNameOf(node) || undefined],
            ['Hangs on', needs?.join(', ')],
            ['Message', message],
          ]}
        />
        <Facts title="Inputs" of={inputs?.parameters?.map(({ name, value }) => [name, value]) ?? []} isData />
      </div>
    </SidePanel>
  );
}
