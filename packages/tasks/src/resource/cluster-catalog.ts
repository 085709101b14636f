import { apiPath, Discovery, unlessNotFound, type HttpKubeClient, type Resource } from '@tiphys/kube';
import { mergeSchemaOf, type MergeSchema, type OpenApiSchemas } from './merge-schema.ts';
import type { Catalog } from './ports.ts';

/** What the API server says that it serves. */
export class ClusterCatalog extends Discovery implements Catalog {
  readonly #client: Pick<HttpKubeClient, 'request'>;
  /** By API version. The promise is kept, so that steps which start together fetch a document once. */
  readonly #schemas = new Map<string, Promise<OpenApiSchemas>>();

  constructor(client: Pick<HttpKubeClient, 'request'>) {
    super(client);
    this.#client = client;
  }

  async mergeSchema({ apiVersion, kind }: Resource): Promise<MergeSchema | undefined> {
    // A custom resource's group has a dot, and seldom ends in k8s.io.
    const [group = ''] = apiVersion.split('/');
    if (group.includes('.') && !group.endsWith('.k8s.io')) return undefined;
    const loading = this.#schemas.get(apiVersion) ?? this.#loadSchemas(apiVersion);
    this.#schemas.set(apiVersion, loading);
    try {
      return mergeSchemaOf(await loading, kind);
    } catch (error) {
      this.#schemas.delete(apiVersion);
      throw error;
    }
  }

  async #loadSchemas(apiVersion: string): Promise<OpenApiSchemas> {
    const path = `/openapi/v3${apiPath(apiVersion)}`;
    const document = await unlessNotFound(
      this.#client.request<{ components?: { schemas?: OpenApiSchemas } }>({ path }),
    );
    // Kubernetes names its own types after their Go packages; a CRD's schema is named after its group.
    const isBuiltIn = ([name]: [string, unknown]): boolean =>
      /^io\.k8s\.(?:api|apimachinery|apiextensions-apiserver|kube-aggregator)\./.test(name);
    return Object.fromEntries(Object.entries(document?.components?.schemas ?? {}).filter(isBuiltIn));
  }
}
