import type { ListArchivedWorkflowsRequest } from '@tiphys/api';
import { parseLabelSelector } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { may, type Permission } from '../../auth/access.ts';
import { invalid } from '../../errors.ts';
import type { Operations } from '../../operation.ts';
import { withAllNodes } from '../workflows/chunks.ts';
import { resubmitFrom } from '../workflows/create.ts';
import { parseQuery, type WorkflowQuery } from '../workflows/query.ts';
import { archivePage } from './page.ts';
import { archiveFor, archiveQuery, deleteRecord, getRecord } from './records.ts';
import { retryRecord } from './retry.ts';

const mayList = ({ namespace }: { namespace?: string }): Permission => may('list', resources.workflows, { namespace });

/** A UID does not say where a workflow lies, so `getRecord` checks the caller's right once it has found it. */
const byRecord = 'anyCaller';

export const archiveService: Operations = {
  ListArchivedWorkflows: {
    access: (request) => mayList(queryOf(request)),
    async run(request, call) {
      const query = queryOf(request);
      // This is how the stock CLI turns a name into a UID, and it gives up on a second match.
      const runs = request.namePrefix && request.nameFilter === 'Exact' ? 'latest' : 'all';
      const { items, hasMore, remaining } = await archivePage(archiveQuery(query, runs), query, call);
      const metadata = hasMore ? { continue: String(query.offset + items.length), remainingItemCount: remaining } : {};
      return { metadata, items };
    },
  },
  ListArchivedWorkflowLabelKeys: {
    access: mayList,
    async run({ namespace }, call) {
      return { items: await (await archiveFor({ namespace }, call)).labelKeys({ namespace }) };
    },
  },
  ListArchivedWorkflowLabelValues: {
    access: mayList,
    async run({ namespace, listOptions }, call) {
      const [term, ...more] = parseLabelSelector(listOptions?.labelSelector ?? '');
      if (term?.operator !== 'exists' || more.length > 0) throw invalid('The label selector must be one key alone.');
      return { items: await (await archiveFor({ namespace }, call)).labelValues({ namespace }, term.key) };
    },
  },
  GetArchivedWorkflow: { access: byRecord, run: async (ref, call) => withAllNodes(await getRecord(ref, call), call) },
  DeleteArchivedWorkflow: { access: byRecord, run: (ref, call) => deleteRecord(ref, call).then(() => ({})) },
  RetryArchivedWorkflow: {
    access: byRecord,
    async run({ restartSuccessful, nodeFieldSelector, parameters, ...ref }, call) {
      return retryRecord(await getRecord(ref, call), { restartSuccessful, nodeFieldSelector, parameters }, call);
    },
  },
  ResubmitArchivedWorkflow: {
    access: byRecord,
    run: async (request, call) => resubmitFrom(await getRecord(request, call), request, call),
  },
};

/** `namePrefix` is a prefix only unless `nameFilter` says otherwise. */
function queryOf({ namePrefix, ...request }: ListArchivedWorkflowsRequest): WorkflowQuery {
  const query = parseQuery(request);
  if (namePrefix) query.names.push({ filter: request.nameFilter ? query.nameFilter : 'Prefix', text: namePrefix });
  return query;
}
