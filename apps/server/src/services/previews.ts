import type { PlannedSteps, ProblemList, RetryPreview } from '@tiphys/api';
import { formatProblems, isRecord, schemas } from '@tiphys/core';
import { Refusal } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { previewRetry } from '@tiphys/plan';
import type { Resource } from '@tiphys/spec';
import { may } from '../auth/access.ts';
import { invalid } from '../errors.ts';
import type { Exchange, Route } from '../operation.ts';
import { readBodyAs, readJson } from '../transport/json-body.ts';
import { examined } from './validation.ts';
import { findWorkflow } from './workflows/find.ts';

const { struct, text, flag, list } = schemas;
const retryRequest = struct({ uid: text, restartSuccessful: flag, nodeFieldSelector: text, parameters: list(text) });
const lintedKinds = ['Workflow', 'WorkflowTemplate', 'ClusterWorkflowTemplate', 'CronWorkflow'];

/** What a call would do, in more detail than Argo's API can say. No route here changes anything. */
export const previewRoutes: Route[] = [
  {
    verb: 'POST',
    path: '/api/v1/workflows/:namespace/:name/retry-plan',
    access: (parameters) => may('get', resources.workflows, parameters),
    async handle({ request, parameters: { namespace, name } }, call): Promise<RetryPreview> {
      const { uid, ...options } = readBodyAs(retryRequest, request.body);
      const workflow = await findWorkflow({ namespace, name, uid }, call);
      if (workflow.status?.offloadNodeStatusVersion) throw invalid("The workflow's steps are not in the database.");
      try {
        const { discarded, pods, added, dropped, undecided } = previewRetry(workflow, options, Date.now());
        const more = Object.entries({ added, dropped, undecided }).filter(([, names]) => names.length > 0);
        return { nodes: discarded.map(({ id }) => id), pods, ...Object.fromEntries(more) };
      } catch (error) {
        throw error instanceof Refusal ? invalid(error.message) : error;
      }
    },
  },
  {
    verb: 'POST',
    path: '/api/v1/problems/:namespace',
    access: (parameters) => may(['get', 'create'], resources.workflows, parameters),
    async handle(exchange, call): Promise<ProblemList> {
      const { problems } = await examined(objectIn(exchange), call, { lint: true });
      return { problems };
    },
  },
  {
    verb: 'POST',
    path: '/api/v1/plan/:namespace',
    access: (parameters) => may(['get', 'create'], resources.workflows, parameters),
    async handle(exchange, call): Promise<PlannedSteps> {
      const { value, problems, templates } = await examined(objectIn(exchange), call, { lint: true });
      const errors = problems.filter(({ kind }) => kind === 'error');
      if (errors.length > 0) throw invalid(formatProblems(errors));
      const { name, generateName = `${name}-` } = value.metadata;
      const metadata = { generateName, namespace: exchange.parameters.namespace };
      const spec = 'workflowSpec' in value.spec ? value.spec.workflowSpec : value.spec;
      const { workflowDefaults } = call.installation.config;
      const { planInThread } = await import('./plan-thread.ts');
      return planInThread({ workflow: { metadata, spec }, templates, workflowDefaults }, call.signal);
    },
  },
];

function objectIn({ request, parameters }: Exchange): Resource {
  const given = readJson(request.body);
  if (!isRecord(given) || !lintedKinds.some((kind) => kind === given.kind)) {
    throw invalid(`The body must be an object whose kind is one of ${lintedKinds.join(', ')}.`);
  }
  const namespace = given.kind === 'ClusterWorkflowTemplate' ? undefined : parameters.namespace;
  const metadata = isRecord(given.metadata) ? { ...given.metadata, namespace } : given.metadata;
  return { ...given, metadata } as Resource;
}
