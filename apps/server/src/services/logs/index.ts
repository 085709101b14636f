import { resources } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import type { Operation } from '../../operation.ts';
import { withNodesForLogs } from '../workflows/chunks.ts';
import { findWorkflow } from '../workflows/find.ts';
import { followLogs } from './follow.ts';
import { LogReader } from './reader.ts';

export const workflowLogs: Operation<'WorkflowLogs'> = {
  access: ({ namespace, podName }) => ({
    ...may('get', resources.pods, { namespace, name: podName }),
    subresource: 'log',
  }),
  async run(request, call) {
    const workflow = await withNodesForLogs(await findWorkflow(request, call), request.podName, call);
    const reader = new LogReader(workflow, request, call);
    const logs = await reader.available(workflow);
    if (request.logOptions?.follow) return followLogs(workflow, reader, logs, call);
    return (async function* () {
      for (const log of logs) yield* log.read(call.signal);
    })();
  },
};
