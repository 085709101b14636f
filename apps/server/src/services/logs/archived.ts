import type { PodLogOptions } from '@tiphys/api';
import { ArtifactNotFoundError } from '@tiphys/artifacts';
import { parseTime, podName, type Artifact, type Workflow } from '@tiphys/core';
import { linesOf } from '@tiphys/kube';
import { locate, openAsCaller } from '../../artifacts/stores.ts';
import type { Call } from '../../operation.ts';
import { withNodes } from '../workflows/find.ts';
import { excerpt } from './excerpt.ts';

/** A longer line comes in parts. */
export const longestLine = 1024 * 1024;

export interface ArchivedLog {
  podName: string;
  startedAt: string;
  lines(signal: AbortSignal): AsyncIterable<string>;
}

/** The logs of one container that the workflow's steps saved as artifacts. */
export function archivedLogs(workflow: Workflow, options: PodLogOptions, call: Call): ArchivedLog[] {
  const { container, sinceSeconds, sinceTime } = options;
  const since = sinceSeconds === undefined ? (parseTime(sinceTime) ?? 0) : Date.now() - sinceSeconds * 1000;

  async function* read(artifact: Artifact, signal: AbortSignal): AsyncGenerator<string> {
    const store = await openAsCaller(artifact, workflow.metadata, { ...call, signal });
    try {
      yield* excerpt(linesOf(await store.openStream(), longestLine), options);
    } catch (error) {
      if (!(error instanceof ArtifactNotFoundError)) throw error;
    }
  }

  return Object.values(withNodes(workflow).status?.nodes ?? {}).flatMap((node) => {
    const artifact = node.outputs?.artifacts?.find(({ name, deleted }) => name === `${container}-logs` && !deleted);
    if (node.type !== 'Pod' || !artifact || (parseTime(node.finishedAt) ?? since) < since) return [];
    return {
      podName: podName(workflow, node),
      startedAt: node.startedAt ?? '',
      lines: (signal: AbortSignal) => read(locate(workflow, node, artifact, call), signal),
    };
  });
}
