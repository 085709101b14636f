// Requests with all the options of their annotation, and their previews. Argo's methods cannot say which run they mean.
import type { RequestPreview } from '@tiphys/api';
import {
  messageOf,
  requestOptionSchemas,
  type NodeStatus,
  type RequestKind,
  type RequestOptions,
  type Schema,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import { readSelectedChunks, readTemplates, type Sources } from '@tiphys/engine';
import { getTemplate, resources } from '@tiphys/kube';
import { previewRequest } from '@tiphys/plan';
import { may } from '../../auth/access.ts';
import { invalid } from '../../errors.ts';
import type { Call, Exchange, Route } from '../../operation.ts';
import { readBodyAs } from '../../transport/json-body.ts';
import { chunkReader } from './chunks.ts';
import { findWorkflow } from './find.ts';
import { ask, resumedBy } from './requests.ts';

export const workflowPath = '/api/v1/workflows/:namespace/:name';

const actions = {
  Retry: 'retry',
  Skip: 'skip',
  Stop: 'stop',
  Terminate: 'stop',
  Suspend: 'suspend',
  Resume: 'resume',
  Set: 'set',
} satisfies Record<string, RequestKind>;

export const requestRoutes: Route[] = Object.entries(actions).flatMap(([action, kind]): Route[] => {
  function requestIn({ request }: Exchange, { identity }: Call): WorkflowRequest {
    const { id: _, ...given } = readBodyAs(requestOptionSchemas[kind] as Schema<RequestOptions>, request.body);
    const options = kind === 'resume' ? { ...given, message: resumedBy(identity) } : given;
    return { kind, value: kind === 'stop' ? action : undefined, options };
  }
  return [
    {
      verb: 'POST',
      path: `${workflowPath}/requests/${action.toLowerCase()}`,
      access: (parameters) => may('patch', resources.workflows, parameters),
      async handle(exchange, call) {
        await ask(exchange.parameters, action, requestIn(exchange, call), call);
        return {};
      },
    },
    {
      verb: 'POST',
      path: `${workflowPath}/${action.toLowerCase()}-plan`,
      access: (parameters) => may('get', resources.workflows, parameters),
      async handle(exchange, call) {
        const request = requestIn(exchange, call);
        return preview(await findWorkflow({ ...exchange.parameters, uid: request.options.uid }, call), request, call);
      },
    },
  ];
});

/** Templates are read as the caller. */
async function sourcesFor(workflow: Workflow, request: WorkflowRequest, call: Call): Promise<Sources> {
  const { kube, installation, signal } = call;
  const { config } = installation;
  if (request.kind !== 'retry') return { config };
  const { namespace } = workflow.metadata;
  const { refreshTemplates } = request.options;
  return {
    config,
    chunks: config.persistence && (await readSelectedChunks(workflow, request.options, () => chunkReader(call))),
    templates: await readTemplates(workflow, refreshTemplates, (name) => getTemplate(kube, namespace, name, signal)),
  };
}

async function preview(workflow: Workflow, request: WorkflowRequest, call: Call): Promise<RequestPreview> {
  if (workflow.status?.offloadNodeStatusVersion) throw invalid("The workflow's steps are not in the database.");
  const sources = await sourcesFor(workflow, request, call);
  const idsOf = (nodes: readonly NodeStatus[]): string[] => nodes.map(({ id }) => id);
  try {
    const { expect, note, discarded, pods, chosen, stopped, added, dropped, undecided } = previewRequest(
      workflow,
      request,
      Date.now(),
      sources,
    );
    const lists = Object.entries({ chosen: idsOf(chosen), stopped: idsOf(stopped), added, dropped, undecided });
    return {
      expect,
      note,
      nodes: idsOf(discarded),
      pods,
      ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)),
    };
  } catch (error) {
    // As for the controller, whatever goes wrong is a refusal.
    throw invalid(messageOf(error));
  }
}
