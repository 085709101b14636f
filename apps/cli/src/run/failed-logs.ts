import { stripVTControlCharacters } from 'node:util';
import { messageOf, podName, type NodeStatus, type Workflow } from '@tiphys/core';
import { mentionsWarm } from '@tiphys/engine';
import { isInvalid, isNotFound } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { stepsOf, type Step } from '../view/steps.ts';
import { printable } from '../view/text.ts';
import { warmStepLog } from './warm-logs.ts';

const mostSteps = 3;
const longestLine = 500;

interface FailedContainer {
  node: NodeStatus;
  pod: NodeStatus;
  container: string;
}

/** The last log lines of the first few steps that a workflow failed by. */
export async function describeFailedSteps(client: LibraryClient, workflow: Workflow): Promise<string[]> {
  const failed = stepsOf(workflow).flatMap(failedContainers);
  const sections = await Promise.all(failed.slice(0, mostSteps).map((each) => logOf(client, workflow, each)));
  const more = failed.length > mostSteps ? [`${failed.length - mostSteps} more failed.`] : [];
  return [...sections.flat(), ...more];
}

const hasFailed = ({ node }: Step): boolean => node.phase === 'Failed' || node.phase === 'Error';

export function failedContainers(step: Step): FailedContainer[] {
  const { node, members } = step;
  if (!hasFailed(step)) return [];
  if (node.type === 'Retry')
    return members
      .filter((member) => !member.node.nodeFlag?.hooked)
      .slice(-1)
      .flatMap(failedContainers);
  if (node.type !== 'Pod') return members.flatMap(failedContainers);
  // A resource step runs in the agent, though it may be stored as a pod.
  if (step.remark) return [];
  const set = members.filter((member) => member.node.type === 'Container');
  if (set.length === 0) return [{ node, pod: node, container: 'main' }];
  return set
    .filter(hasFailed)
    .map((member) => ({ node: member.node, pod: node, container: member.node.displayName ?? '' }));
}

export async function logOf(
  client: LibraryClient,
  workflow: Workflow,
  { node, pod, container }: FailedContainer,
  tailLines = 20,
): Promise<string[]> {
  const name = printable(node.name);
  try {
    const ref = { namespace: workflow.metadata.namespace, name: podName(workflow, pod) };
    const log = await client
      .podLog(ref, { container, tailLines, signal: AbortSignal.timeout(10_000) })
      .catch(async (error: unknown) => {
        if (!isNotFound(error) || !mentionsWarm(workflow)) throw error;
        return (await warmStepLog(client, workflow, { node: pod })).slice(-tailLines).join('\n');
      });
    if (log.trim() === '') return [];
    return [
      `Last log lines of ${name}:`,
      ...log
        .trimEnd()
        .split('\n')
        .map((line) => asLogLine(line)),
    ];
  } catch (error) {
    // The container never started, as the step's message says.
    if (isInvalid(error)) return [];
    return [`The log of ${name} cannot be read: ${printable(messageOf(error))}`];
  }
}

/** It keeps its indentation, but cannot steer the terminal. */
export function asLogLine(line: string, longest = longestLine): string {
  const plain = stripVTControlCharacters(line)
    .replaceAll(/[^\P{Cc}\t]/gu, ' ')
    .trimEnd();
  return `  ${plain.length > longest ? `${plain.slice(0, longest)}…` : plain}`;
}
