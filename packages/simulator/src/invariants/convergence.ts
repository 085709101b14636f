import {
  exitHandlerName,
  findLooseEnds,
  isFinished,
  labels,
  nodeId,
  owningWorkflow,
  pendingRequests,
  workerComponent,
  type Pod,
  type Workflow,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { allNodesOf, wholeOf } from '../cluster/chunks.ts';
import type { Simulation } from '../simulation.ts';
import { runOf, storedWorkflow } from './facts.ts';

/** What has yet to finish or be cleared away. Once faults have stopped, it must come to nothing. */
export function unfinishedBusiness(simulation: Simulation): string[] {
  const { server } = simulation;
  const tasks = server
    .all(resources.workflowTaskSets)
    .filter(({ metadata }) => !metadata.labels?.[labels.component])
    .flatMap(({ spec, status }) => Object.keys({ ...spec?.tasks, ...status?.nodes }));
  return [
    ...server
      .all(resources.workflows)
      .flatMap((workflow) => faultsOf(simulation, workflow).map((fault) => `${workflow.metadata.name}: ${fault}`)),
    ...server.all(resources.pods).flatMap((pod) => {
      const fault = pod.metadata.labels?.[labels.component] !== workerComponent && whyNotLeft(simulation, pod);
      return fault ? `pod ${pod.metadata.name} is left, though ${fault}` : [];
    }),
    ...server.all(resources.workflowTaskResults).map(({ metadata }) => `the task result ${metadata.name} is left`),
    ...tasks.map((id) => `the task ${id} is left in its TaskSet`),
  ];
}

function faultsOf({ server, twoLeaders }: Simulation, workflow: Workflow): string[] {
  const { metadata, spec, status } = workflow;
  const name = metadata.name ?? '';
  if (!isFinished(status?.phase)) return [`it is still ${status?.phase}`];
  const faults = [
    ...findLooseEnds(wholeOf(workflow).status),
    ...pendingRequests(workflow).map((kind) => `the ${kind} request has no answer`),
  ];
  if (status?.message?.startsWith('invalid spec')) faults.push(status.message);
  if (spec.ttlStrategy) faults.push('it has outlived its time to live');
  if (spec.onExit && spec.shutdown !== 'Terminate' && !allNodesOf(status)[nodeId(name, exitHandlerName(name))])
    faults.push('its exit handler has not run');
  const claim = server.all(resources.persistentVolumeClaims).find((each) => owningWorkflow(each)?.uid === metadata.uid);
  const creation = server
    .history(resources.persistentVolumeClaims)
    .find(({ object }) => object.metadata.uid === claim?.metadata.uid);
  // A deposed leader can create it again, and it then goes only with the workflow.
  if (creation && status?.phase === 'Succeeded' && !twoLeaders.includes(creation.at))
    faults.push('its volume claim is left');
  return faults;
}

function whyNotLeft(simulation: Simulation, pod: Pod): string | undefined {
  const execution = simulation.ledger.ofPod(pod);
  if (!execution) return "it is an agent's";
  const workflow = storedWorkflow(simulation, execution.workflow);
  if (!workflow) return 'its workflow is gone';
  const node = allNodesOf(workflow.status)[execution.nodeId];
  if (node?.type !== 'Pod') return 'it has no node';
  if (execution.isLive) return 'it is still running';
  if (pod.metadata.finalizers?.length || pod.metadata.labels?.[labels.completed] !== 'true')
    return 'it was never released';
  const { strategy = 'none' } = workflow.spec.podGC ?? {};
  const isCollected =
    strategy.endsWith('Completion') ||
    (strategy === 'OnPodSuccess' && node.phase === 'Succeeded') ||
    (strategy === 'OnWorkflowSuccess' && workflow.status?.phase === 'Succeeded');
  return isCollected ? `pod GC is ${strategy}` : undefined;
}

/** How a workflow has ended, less all that timing may change: by name, the phase, input and output of each node. */
export function outcomeOf(workflow: Workflow): Map<string, string> {
  const outcome = new Map([['the workflow', `${workflow.status?.phase} in run ${runOf(workflow)}`]]);
  for (const { name, phase, inputs, outputs } of Object.values(allNodesOf(workflow.status))) {
    const output = outputs?.parameters?.[0]?.value ?? outputs?.result;
    outcome.set(
      name.slice(workflow.metadata.name?.length) || 'the entry point',
      `${phase} (in: ${inputs?.parameters?.[0]?.value ?? 'none'}, out: ${output ?? 'none'})`,
    );
  }
  return outcome;
}

export function differences(outcome: ReadonlyMap<string, string>, undisturbed: ReadonlyMap<string, string>): string[] {
  return [...new Set([...outcome.keys(), ...undisturbed.keys()])]
    .filter((name) => outcome.get(name) !== undisturbed.get(name))
    .map(
      (name) =>
        `${name} is ${outcome.get(name) ?? 'missing'}, but undisturbed it is ${undisturbed.get(name) ?? 'missing'}`,
    );
}
