import type { FailedStep } from '@tiphys/api';
import {
  failureBehind,
  own,
  requestOptionSchemas,
  type RequestKind,
  type RequestOptions,
  type Schema,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import type { Route } from '../../operation.ts';
import { readBodyAs } from '../../transport/json-body.ts';
import { findWorkflow, withNodes } from './find.ts';
import { ask, resumedBy } from './requests.ts';

const workflowPath = '/api/v1/workflows/:namespace/:name';
const requests = { Retry: 'retry', Stop: 'stop', Terminate: 'stop', Suspend: 'suspend', Resume: 'resume' } as const;

/** A request with all the options of its annotation. Argo's methods cannot say which workflow and run they mean. */
function requestRoute([action, kind]: [string, RequestKind]): Route {
  return {
    verb: 'POST',
    path: `${workflowPath}/requests/${action.toLowerCase()}`,
    access: (parameters) => may('patch', resources.workflows, parameters),
    async handle({ request, parameters }, call) {
      const { id: _, ...given } = readBodyAs(requestOptionSchemas[kind] as Schema<RequestOptions>, request.body);
      const options = kind === 'resume' ? { ...given, message: resumedBy(call.identity) } : given;
      await ask(parameters, action, { kind, value: kind === 'stop' ? action : undefined, options }, call);
      return {};
    },
  };
}

export const workflowRoutes: Route[] = [
  ...Object.entries(requests).map(requestRoute),
  {
    verb: 'GET',
    path: `${workflowPath}/failed-step`,
    access: (parameters) => may('get', resources.workflows, parameters),
    async handle({ request, parameters }, call): Promise<FailedStep> {
      const uid = (request.query as { uid?: string | string[] }).uid?.toString();
      const { status } = withNodes(await findWorkflow({ ...parameters, uid }, call));
      const node = failureBehind(status?.message, (id) => own(status?.nodes, id));
      return { id: node?.id, name: node?.displayName ?? node?.name, message: node?.message };
    },
  },
];
