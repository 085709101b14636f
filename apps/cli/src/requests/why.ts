import {
  awaitsApproval,
  failureBehind,
  holdOf,
  isFailure,
  isFinished,
  nodesOf,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';
import { applyRequest, sealOn, type Applied, type Sources } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { failedContainers, logOf } from '../run/failed-logs.ts';
import { commandLine, openTarget, quoted, type TargetOptions } from '../target.ts';
import { flatten, stepsOf, type Step } from '../view/steps.ts';
import { elapsed, printable } from '../view/text.ts';
import { sourcesFor } from './preview.ts';
import { stepNameOf } from './step-names.ts';

const mostSteps = 3;
const tailLines = 5;

/** A command line for the workflow, with these words after its name. */
type Command = (verb: string, ...words: string[]) => string;

export async function printWhy(name: string, options: TargetOptions): Promise<void> {
  const { client, namespace } = await openTarget(options);
  const workflow = await client.get(resources.workflows, { namespace, name });
  const command: Command = (verb, ...words) =>
    commandLine(verb, { namespace, name: [name, ...words.map(quoted)].join(' ') }, options);
  const retry = retryOf(workflow, await sourcesFor(client, workflow, { kind: 'retry', options: {} }));
  const failures = await describeFailures(client, workflow, retry, command);
  console.log([headline(workflow, failures.length > 0), ...failures, ...describeWaits(workflow, command)].join('\n'));
}

/** The failures that matter are those that a retry would choose. */
function retryOf(workflow: Workflow, sources: Sources): Applied | undefined {
  try {
    return applyRequest(workflow, { kind: 'retry', options: {} }, Date.now(), sources);
  } catch {
    // It would be refused, so there is nothing to repair.
    return undefined;
  }
}

function headline({ metadata, spec, status = {} }: Workflow, namesSteps: boolean): string {
  const { phase, message } = status;
  const time = elapsed(status, Date.now());
  if (!phase) return `${metadata.name} waits for a controller. Check that one watches this namespace and instance ID.`;
  const lead = isFinished(phase)
    ? `${metadata.name} ${phase} after ${time}`
    : `${metadata.name} is ${phase}${time && ` for ${time}`}`;
  if (holdOf(status)) return `${lead}, and is held for a repair.`;
  if (spec.shutdown && !isFinished(phase)) return `${lead}, and is being stopped.`;
  const isTold = namesSteps && failureBehind(message, (id) => nodesOf(status)[id]) !== undefined;
  return message && !isTold ? `${lead}: ${printable(message)}` : `${lead}.`;
}

async function describeFailures(
  client: LibraryClient,
  workflow: Workflow,
  retry: Applied | undefined,
  command: Command,
): Promise<string[]> {
  const chosen = new Set(retry?.chosen.map(({ id }) => id));
  const failed = stepsOf(workflow)
    .flatMap(flatten)
    .filter(({ node }) => chosen.has(node.id));
  const lines: string[] = [];
  for (const step of failed.slice(0, mostSteps)) {
    // A retried step only says that it has no attempt left.
    const { message = step.node.phase } =
      step.members.findLast(({ node }) => node.nodeFlag?.retried)?.node ?? step.node;
    lines.push(printable(`${stepNameOf(workflow, step.node)} failed: ${message}`));
    const [container] = failedContainers(step);
    if (container)
      lines.push(
        ...(await logOf(client, workflow, container, tailLines)).filter((line) => !line.startsWith('Last log lines')),
      );
  }
  if (failed.length > mostSteps) lines.push(`${failed.length - mostSteps} more failed.`);
  if (!retry) return isFailure(workflow.status?.phase) ? [`To run it again: ${command('retry')}`] : lines;

  const [first] = failed;
  if (retry.note)
    lines.push(`A template has changed since. To run today's: ${command('retry', '--refresh-templates')}`);
  else lines.push(`To run ${failed.length > 1 ? 'them' : 'it'} again: ${command('retry')}`);
  if (first && failed.length === 1 && !sealOn(workflow))
    lines.push(`To go on without it: ${printable(command('skip', stepNameOf(workflow, first.node)))}`);
  return lines;
}

function describeWaits(workflow: Workflow, command: Command): string[] {
  const { spec, status } = workflow;
  if (isFinished(status?.phase)) return [];
  if (status?.offloadNodeStatusVersion) return ['Its steps are stored in the database. The web UI shows them.'];
  const nodes = nodesOf(status);
  const isOpen = ({ node, members }: Step): boolean =>
    !isFinished(node.phase) &&
    !node.daemoned &&
    node.type !== 'Container' &&
    (node.type === 'Pod' || node.message !== undefined || members.length === 0);
  const open = stepsOf(workflow)
    .flatMap(flatten)
    .filter(isOpen)
    .map(({ node }) => node);
  const isWaiting = (node: NodeStatus): boolean =>
    node.phase === 'Pending' || node.type === 'Suspend' || node.type === 'Retry';
  const [waiting, running] = [open.filter(isWaiting), open.filter((node) => !isWaiting(node))];
  const nameOf = (node: NodeStatus): string => stepNameOf(workflow, node);

  const lines = spec.suspend ? ['It is suspended, so no step starts.', `To go on: ${command('resume')}`] : [];
  const needsPerson = (node: NodeStatus): boolean => awaitsApproval(workflow, nodes, node);
  for (const node of waiting.toSorted((a, b) => Number(needsPerson(b)) - Number(needsPerson(a))).slice(0, mostSteps)) {
    const usual = node.type === 'Suspend' ? 'it is suspended' : 'it is starting';
    lines.push(`${nameOf(node)} waits: ${node.message ?? usual}`);
    const asked = node.outputs?.parameters?.filter(
      ({ valueFrom }) => valueFrom?.supplied && valueFrom.default === undefined,
    );
    const outputs = asked?.flatMap(({ name }) => ['-o', `${name}=VALUE`]) ?? [];
    if (needsPerson(node)) lines.push(`To go on: ${command('resume', nameOf(node), ...outputs)}`);
  }
  if (waiting.length > mostSteps) lines.push(`${waiting.length - mostSteps} more wait.`);
  const more = running.length > mostSteps ? ` and ${running.length - mostSteps} more` : '';
  if (running.length > 0) lines.push(`At work: ${running.slice(0, mostSteps).map(nameOf).join(', ')}${more}.`);
  return lines.map(printable);
}
