import type { PlannedSteps, ProblemList } from '@tiphys/api';
import { formatProblems, isRecord } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { Resource } from '@tiphys/spec';
import { may } from '../auth/access.ts';
import { invalid } from '../errors.ts';
import type { Exchange, Route } from '../operation.ts';
import { readJson } from '../transport/json-body.ts';
import { examined } from './validation.ts';

const lintedKinds = ['Workflow', 'WorkflowTemplate', 'ClusterWorkflowTemplate', 'CronWorkflow'];

/** What a call would do, in more detail than Argo's API can say. No route here changes anything. */
export const previewRoutes: Route[] = [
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
