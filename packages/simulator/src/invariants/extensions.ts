import {
  annotations,
  fanInMembers,
  isFinished,
  labels,
  type NodeStatus,
  type Nodes,
  type Workflow,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { Write } from '../api/server.ts';
import { allNodesOf } from '../cluster/chunks.ts';
import { secretKeyRef, webhook } from '../scenario/extensions.ts';
import { planOf } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { isByController, runOf } from './facts.ts';

const countIn = (value: unknown): number =>
  JSON.stringify(value).match(/"(schema|secretKeyRef|failureStrategy)":/g)?.length ?? 0;

/** What the stock CLI drops comes back, a secret reaches each pod as a reference, and a fan-in lists its loop. */
export function checkExtensions(simulation: Simulation): void {
  const { server, scenario, ledger } = simulation;
  server.onWrite(resources.workflows, (write) => {
    const { before, after } = write;
    if (!before || !after || !isByController(write) || JSON.stringify(before.status) === JSON.stringify(after.status))
      return;
    const { templates } = after.status?.storedWorkflowTemplateSpec ?? after.spec;
    const written = planOf(scenario, after.metadata.name).workflow.spec.templates;
    if (templates && countIn(templates) !== countIn(written))
      simulation.violate('extensions', `${after.metadata.name} goes on without some of its fields`);

    const [earlier, nodes] = [allNodesOf(before.status), allNodesOf(after.status)];
    for (const node of Object.values(nodes)) {
      const fault = !isFinished(earlier[node.id]?.phase) && node.type !== 'Retry' && fanInFault(node, nodes);
      if (fault) simulation.violate('extensions', fault);
    }
  });

  server.onWrite(resources.pods, ({ before, after }) => {
    const execution = !before && after && ledger.ofPod(after);
    if (!execution || !execution.plan.templates.get(execution.template)?.container?.env) return;
    const { env = [] } = after.spec?.containers.find(({ name }) => name === 'main') ?? {};
    const source = env.find(({ valueFrom }) => valueFrom?.secretKeyRef?.name === secretKeyRef.name);
    if (env.find(({ name }) => name === 'TOKEN')?.value !== `$(${source?.name})`)
      simulation.violate('extensions', `${execution.nodeName} is not given its secret`);
  });
}

function fanInFault(holder: NodeStatus, nodes: Nodes): string | undefined {
  const [artifact] = holder.outputs?.artifacts ?? [];
  const listed = artifact && fanInMembers(artifact)?.map(({ s3 }) => s3?.key);
  if (!listed) return undefined;
  const isMember = new RegExp(`\\.${artifact.name}\\(\\d+:\\d+\\)$`);
  const made = Object.values(nodes)
    .filter(({ boundaryID, name }) => boundaryID === holder.id && isMember.test(name))
    .filter(({ phase, outputs }) => outputs?.artifacts && (phase === 'Succeeded' || phase === 'Skipped'))
    .map(({ outputs }) => outputs?.artifacts?.[0]?.s3?.key);
  const [has, wanted] = [listed, made].map((keys) => keys.map(String).toSorted().join());
  return has === wanted ? undefined : `${holder.name} gathers [${has}], but its members made [${wanted}]`;
}

/** Each end that was stored is told at least once, under one key, and no other is. */
export function notificationFaults({ server, deliveries, scenario }: Simulation): string[] {
  if (!scenario.config.notifications) return [];
  const writes = server.history(resources.workflows) as readonly Write<Workflow>[];
  const isSubscribed = ({ metadata }: Workflow): boolean =>
    Object.keys(metadata.annotations ?? {}).some((key) => key.endsWith(webhook));
  const ends = writes.filter(
    (write) => isByController(write) && isSubscribed(write.object) && isFinished(write.object.status?.phase),
  );
  const runs = new Map(ends.map(({ object }) => [`${object.metadata.uid}/${runOf(object)}`, object]));
  const told = new Map(deliveries.filter(({ type }) => !type.endsWith('waiting')).map((each) => [each.id, each]));

  const kindOf = ({ metadata, status }: Workflow): string =>
    `${metadata.uid} ${status?.phase === 'Succeeded' ? 'succeeded' : 'failed'}`;
  const wanted = Map.groupBy(runs.values(), kindOf);
  const sent = Map.groupBy(told.values(), ({ type, data }) => `${data.workflow.uid} ${type.split('.').at(-1)}`);
  const faults = [...new Set([...wanted.keys(), ...sent.keys()])].flatMap((kind) => {
    const [ended = 0, notified = 0] = [wanted.get(kind)?.length, sent.get(kind)?.length];
    // Whoever deletes a workflow may do so before any controller has seen its notices.
    const last = writes.findLast(({ object }) => kind.startsWith(`${object.metadata.uid} `));
    const wasTaken =
      last && !last.after && !isByController(last) && last.object.metadata.annotations?.[annotations.notices];
    return notified === ended || (wasTaken && notified < ended)
      ? []
      : `${kind} ${ended} times, with ${notified} notifications`;
  });
  const waiting = server
    .all(resources.configMaps)
    .filter(({ metadata }) => metadata.labels?.[labels.configMapType] === 'Notification');
  return [...faults, ...waiting.map(({ metadata }) => `${metadata.name} is left`)];
}
