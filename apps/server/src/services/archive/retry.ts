import { randomUUID } from 'node:crypto';
import {
  annotations as keys,
  labels,
  limits,
  messageOf,
  packNodes,
  requestPatch,
  type RequestOptions,
  type Workflow,
} from '@tiphys/core';
import { applyRequest, readSelectedChunks } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import { invalid } from '../../errors.ts';
import type { Call } from '../../operation.ts';
import { createObject } from '../objects.ts';
import { chunkReader } from '../workflows/chunks.ts';
import { ask } from '../workflows/requests.ts';

const mostEarlierUids = 100;

/** Creates the workflow again as it ended, with a request to retry it. The controller does the rest. */
export async function retryRecord(record: Workflow, asked: RequestOptions<'retry'>, call: Call): Promise<Workflow> {
  const { namespace, name, generateName, annotations } = record.metadata;
  await call.require(may('patch', resources.workflows, { namespace, name }));
  const workflowUid = record.metadata.labels?.[labels.earlierRunOf];
  if (workflowUid) {
    throw invalid(
      `This run of "${name}" has been retried already. Retry its latest run, ${workflowUid}, or resubmit this one.`,
    );
  }
  const chunks = await readSelectedChunks(record, asked, () => chunkReader(call));
  try {
    // A refusal that came later would leave a copy of the workflow behind.
    applyRequest(record, { kind: 'retry', options: asked }, Date.now(), { config: call.installation.config, chunks });
  } catch (error) {
    throw invalid(messageOf(error));
  }

  const request = {
    kind: 'retry',
    options: { ...asked, id: randomUUID(), by: call.identity.email ?? call.identity.subject },
  } as const;
  const marks = requestPatch(request).metadata;
  // The run that it holds has its record already, and a schedule's history limit leaves a copy alone.
  const asCopy = { [labels.archivingStatus]: 'Archived', [labels.resubmittedFrom]: name ?? '' };
  const earlierUids = [...(annotations?.[keys.retriedFrom]?.split(',') ?? []), record.metadata.uid];
  // No owner: if it is gone too, Kubernetes would delete the new workflow at once.
  const metadata = {
    namespace,
    name,
    generateName,
    labels: { ...record.metadata.labels, ...asCopy, ...marks.labels },
    annotations: {
      ...annotations,
      [keys.retriedFrom]: earlierUids.slice(-mostEarlierUids).join(','),
      ...marks.annotations,
    },
  };
  const { workflow, storedBytes } = packNodes({ ...record, metadata });
  if (storedBytes > limits.storedBytes) throw invalid('The workflow is too large to be created again. Resubmit it.');
  await createObject(resources.workflows, workflow, {}, call);
  return ask({ namespace, name }, 'Retry', request, call);
}
