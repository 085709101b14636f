import type { CronWorkflowSuspendRequest } from '@tiphys/api';
import type { CronWorkflow } from '@tiphys/core';
import { metadataOf, resources } from '@tiphys/kube';
import { may } from '../auth/access.ts';
import { actorLabels } from '../auth/identity.ts';
import type { Handler, Operations } from '../operation.ts';
import { getObject } from './objects.ts';
import { operationsOn } from './stored-specs.ts';

const resource = resources.cronWorkflows;
const crons = operationsOn(resource, 'cronWorkflow');

function settingSuspend(suspend: boolean): Handler<CronWorkflowSuspendRequest, CronWorkflow> {
  return {
    access: (request) => may('patch', resource, request),
    async run(request, call) {
      const { metadata } = await getObject(metadataOf(resource), request, call);
      const body = {
        metadata: { labels: actorLabels(call.identity, suspend ? 'Suspend' : 'Resume') },
        spec: { suspend: suspend || null },
      };
      return call.kube.patch(resource, metadata, { type: 'merge', body }, { signal: call.signal });
    },
  };
}

export const cronWorkflowService: Operations = {
  CreateCronWorkflow: crons.create,
  GetCronWorkflow: crons.get,
  ListCronWorkflows: crons.list,
  UpdateCronWorkflow: crons.update,
  DeleteCronWorkflow: crons.delete,
  LintCronWorkflow: crons.lint,
  SuspendCronWorkflow: settingSuspend(true),
  ResumeCronWorkflow: settingSuspend(false),
};
