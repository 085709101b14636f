import type { Rights } from '@tiphys/api';
import { resources } from '@tiphys/kube';
import { may } from '../auth/access.ts';
import { ApiError } from '../errors.ts';
import type { Route } from '../operation.ts';

const { workflows, workflowTemplates, clusterWorkflowTemplates, cronWorkflows, secrets } = resources;
const changes = ['create', 'update', 'patch', 'delete'] as const;

/** What the caller may change, and which stores' Secrets they may read, so that a client need offer nothing that would be refused. */
export const rightsRoutes: Route[] = [
  workflows,
  workflowTemplates,
  clusterWorkflowTemplates,
  cronWorkflows,
  secrets,
].map((resource) => ({
  verb: 'GET',
  path: `/api/v1/rights/${resource.plural}`,
  access: 'anyCaller',
  async handle({ request }, call): Promise<Rights> {
    const query = request.query as Partial<Record<string, string | string[]>>;
    const namespace = query.namespace?.toString() || undefined;
    const allowed = (resource === secrets ? (['get'] as const) : changes).map(async (verb) => {
      // Kubernetes knows no name yet when it checks a creation.
      const name = (verb !== 'create' && query.name?.toString()) || undefined;
      try {
        await call.require(may(verb, resource, { namespace, name }));
        return [verb];
      } catch (error) {
        if (error instanceof ApiError && error.httpStatus === 403) return [];
        throw error;
      }
    });
    return { verbs: (await Promise.all(allowed)).flat() };
  },
}));
