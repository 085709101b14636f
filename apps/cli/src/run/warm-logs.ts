import { workersSelector, type Workflow } from '@tiphys/core';
import { mentionsWarm, readStepLog } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';

/** The log of a step that has no pod, from its workflow's workers. Empty if none of them has a line of it. */
export async function warmStepLog(
  client: LibraryClient,
  workflow: Workflow,
  attempt: Parameters<typeof readStepLog>[1],
): Promise<string[]> {
  if (!mentionsWarm(workflow)) return [];
  const { namespace, name } = workflow.metadata;
  const { items } = await client.list(resources.pods, { namespace, labelSelector: workersSelector(name) });
  return readStepLog(workflow, attempt, items, ({ metadata }) =>
    client.podLog(metadata, { container: 'main', signal: AbortSignal.timeout(10_000) }),
  );
}
