import type { AttemptLog, FailedStep, NodePage, WorkflowHistory } from '@tiphys/api';
import { failureBehind, own, type Workflow } from '@tiphys/core';
import { attemptLogName, historyOf } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { may, type Permission } from '../../auth/access.ts';
import { ApiError } from '../../errors.ts';
import type { Call, Exchange, PathParameters, Route } from '../../operation.ts';
import { warmAttemptLog } from '../logs/warm-steps.ts';
import { findWorkflow, withNodes } from './find.ts';
import { nodePage } from './node-pages.ts';
import { requestRoutes, workflowPath } from './request-routes.ts';

const access = ({ namespace, name }: PathParameters): Permission =>
  may('get', resources.workflows, { namespace, name });

function workflowOf({ request, parameters: { namespace, name } }: Exchange, call: Call): Promise<Workflow> {
  const uid = (request.query as { uid?: string | string[] }).uid?.toString();
  return findWorkflow({ namespace, name, uid }, call);
}

export const workflowRoutes: Route[] = [
  ...requestRoutes,
  {
    verb: 'GET',
    path: `${workflowPath}/failed-step`,
    access,
    async handle(exchange, call): Promise<FailedStep> {
      const { status } = withNodes(await workflowOf(exchange, call));
      const node = failureBehind(status?.message, (id) => own(status?.nodes, id));
      return { id: node?.id, name: node?.displayName ?? node?.name, message: node?.message };
    },
  },
  {
    verb: 'GET',
    path: `${workflowPath}/nodes`,
    access,
    async handle(exchange, call): Promise<NodePage> {
      const given = Object.entries(exchange.request.query as Record<string, string | string[]>);
      const query = Object.fromEntries(given.map(([name, value]) => [name, value.toString()]));
      return nodePage(await workflowOf(exchange, call), query, call);
    },
  },
  {
    verb: 'GET',
    path: `${workflowPath}/history`,
    access,
    handle: async (exchange, call): Promise<WorkflowHistory> => historyOf(await workflowOf(exchange, call)),
  },
  {
    verb: 'GET',
    path: `${workflowPath}/history/:nodeId/:run/log`,
    access,
    async handle(exchange, call): Promise<AttemptLog> {
      const { namespace, nodeId, run } = exchange.parameters;
      const workflow = await workflowOf(exchange, call);
      const attempt = historyOf(workflow).attempts.find((each) => each.node.id === nodeId && String(each.run) === run);
      if (!attempt) throw new ApiError('NotFound', "The workflow's history has no such attempt.");
      await call.require({ ...may('get', resources.pods, { namespace }), subresource: 'log' });
      const kept = await call.installation.attemptLog(attemptLogName(workflow.metadata.uid, attempt));
      const containers = kept ?? (await warmAttemptLog(workflow, attempt, call));
      if (!containers) throw new ApiError('NotFound', 'The log of this attempt was not kept.');
      return { containers };
    },
  },
];
