import type { ProblemList, RetryPreview } from '@tiphys/api';
import { decode, formatProblems, isRecord, schemas, type Schema } from '@tiphys/core';
import { previewRetry, Refusal, type Resource } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { may } from '../auth/access.ts';
import { invalid } from '../errors.ts';
import type { Route } from '../operation.ts';
import { readJson } from '../transport/json-body.ts';
import { examined } from './validation.ts';
import { findWorkflow } from './workflows/find.ts';

const { struct, text, flag, list } = schemas;
const retryRequest = struct({ uid: text, restartSuccessful: flag, nodeFieldSelector: text, parameters: list(text) });
const lintedKinds = ['Workflow', 'WorkflowTemplate', 'ClusterWorkflowTemplate', 'CronWorkflow'];

/** What a call would do, in more detail than Argo's API can say. Neither route changes anything. */
export const previewRoutes: Route[] = [
  {
    verb: 'POST',
    path: '/api/v1/workflows/:namespace/:name/retry-plan',
    access: (parameters) => may('get', resources.workflows, parameters),
    async handle({ request, parameters: { namespace, name } }, call): Promise<RetryPreview> {
      const { uid, ...options } = decoded(retryRequest, readJson(request.body) ?? {});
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
    async handle({ request, parameters }, call): Promise<ProblemList> {
      const given = readJson(request.body);
      if (!isRecord(given) || !lintedKinds.some((kind) => kind === given.kind)) {
        throw invalid(`The body must be an object whose kind is one of ${lintedKinds.join(', ')}.`);
      }
      const namespace = given.kind === 'ClusterWorkflowTemplate' ? undefined : parameters.namespace;
      const metadata = isRecord(given.metadata) ? { ...given.metadata, namespace } : given.metadata;
      const { problems } = await examined({ ...given, metadata } as Resource, call, { lint: true });
      return { problems };
    },
  },
];

function decoded<T>(schema: Schema<T>, json: unknown): T {
  const { value, problems } = decode(schema, json);
  if (problems.length > 0) throw invalid(formatProblems(problems));
  return value;
}
