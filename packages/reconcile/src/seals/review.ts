import type { KeyObject } from 'node:crypto';
import type { Workflow } from '@tiphys/core';
import { needsOriginal, reviewStatus, type Review } from '@tiphys/engine';
import { keyOf } from '@tiphys/kube';
import type { Services } from '../services.ts';
import { readWorkflow } from '../workflow-store.ts';

/** What may be believed of a workflow that was read. All of it, without restrictions. */
export async function reviewWorkflow(services: Services, read: Workflow, key: KeyObject | undefined): Promise<Review> {
  if (!key) return { workflow: read, isChanged: false };
  const { seals, clock } = services;
  const evidence = seals.evidenceFor(read, key);
  const { record } = evidence;
  const { uid, namespace } = read.metadata;
  const isMemoized = !read.status?.phase && Boolean(read.status?.nodes ?? read.status?.compressedNodes);
  if (record && record.uid !== uid && record.namespace === namespace && isMemoized && needsOriginal(record)) {
    const original = await readWorkflow(services, keyOf(record));
    if (original?.metadata.uid === record.uid) {
      const originalEvidence = seals.evidenceFor(original, key);
      const review = reviewStatus(withoutUnloadedNodes(services, original), originalEvidence, clock.now());
      evidence.original = review.workflow;
    }
  }
  return reviewStatus(withoutUnloadedNodes(services, read), evidence, clock.now());
}

/** Without a database, nodes beside a version cannot have come from it. */
function withoutUnloadedNodes({ databases, config }: Services, read: Workflow): Workflow {
  const isUnloaded = read.status?.offloadNodeStatusVersion && !(databases && config().persistence);
  return isUnloaded ? { ...read, status: { ...read.status, nodes: undefined } } : read;
}
