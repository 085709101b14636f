import type { PodLogOptions } from '@tiphys/api';
import { ArtifactNotFoundError } from '@tiphys/artifacts';
import { parseTime, podName, templateOfNode, type Artifact, type Workflow } from '@tiphys/core';
import { linesOf } from '@tiphys/kube';
import { locate, openAsCaller } from '../../artifacts/stores.ts';
import type { Call } from '../../operation.ts';
import { withNodes } from '../workflows/find.ts';
import { excerpt } from './excerpt.ts';

/** A longer line comes in parts. */
export const longestLine = 1024 * 1024;

export interface ArchivedLog {
  podName: string;
  container: string;
  startedAt: string;
  lines(signal: AbortSignal): AsyncIterable<string>;
}

/** The others have only their children's outputs. */
const hasOwnLog = ['Pod', 'Plugin', 'HTTP', 'ResourceMonitor'];

/** As a request's container, it stands for each that runs a step's command: `main`, or the members of a container set. */
export const everyMain = '*';

/** The logs of the container that the workflow's steps saved as artifacts. */
export function archivedLogs(workflow: Workflow, options: PodLogOptions, call: Call): ArchivedLog[] {
  const { container = 'main', sinceSeconds, sinceTime } = options;
  const since = sinceSeconds === undefined ? (parseTime(sinceTime) ?? 0) : Date.now() - sinceSeconds * 1000;

  async function* read(artifact: Artifact, signal: AbortSignal): AsyncGenerator<string> {
    const store = await openAsCaller(artifact, workflow.metadata, { ...call, signal });
    try {
      yield* excerpt(linesOf(await store.openStream(), longestLine), options);
    } catch (error) {
      if (!(error instanceof ArtifactNotFoundError)) throw error;
    }
  }

  const nodes = withNodes(workflow).status?.nodes ?? {};
  return Object.values(nodes).flatMap((node) => {
    if (!hasOwnLog.includes(node.type) || (parseTime(node.finishedAt) ?? since) < since) return [];
    const members = container === everyMain && templateOfNode(workflow, nodes, node)?.containerSet?.containers;
    const wanted = members ? members.map(({ name }) => name) : [container === everyMain ? 'main' : container];
    return wanted.flatMap((each) => {
      const artifact = node.outputs?.artifacts?.find(({ name, deleted }) => name === `${each}-logs` && !deleted);
      if (!artifact) return [];
      return {
        podName: podName(workflow, node),
        container: each,
        startedAt: node.startedAt ?? '',
        lines: (signal: AbortSignal) => read(locate(workflow, node, artifact, call), signal),
      };
    });
  });
}
