import { text } from 'node:stream/consumers';
import { openStore, type ArtifactStore } from '@tiphys/artifacts';
import { Secret, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client, cluster, systemNamespace } from '../support/cluster.ts';
import { nodeOf } from '../support/nodes.ts';

/** The default repository, as pods reach it. */
export const bucket = {
  endpoint: 'minio.argo.svc.cluster.local:9000',
  insecure: true,
  bucket: 'my-bucket',
  accessKeySecret: { name: 'my-minio-cred', key: 'accesskey' },
  secretKeySecret: { name: 'my-minio-cred', key: 'secretkey' },
};

export function keyOfOutput(workflow: Workflow, node: string, artifact: string): string | undefined {
  return nodeOf(workflow, node).outputs?.artifacts?.find(({ name }) => name === artifact)?.s3?.key;
}

export async function openOutput(workflow: Workflow, node: string, artifact: string): Promise<ArtifactStore> {
  const { data } = await client.get(resources.secrets, { namespace: systemNamespace, name: 'my-minio-cred' });
  const s3 = { ...bucket, endpoint: await cluster.address('s3'), key: keyOfOutput(workflow, node, artifact) };
  return openStore({ s3 }, { readSecret: async ({ key }) => new Secret(atob(data?.[key] ?? '')) });
}

/** The text of an output artifact that was saved without an archive. */
export async function storedText(workflow: Workflow, node: string, artifact: string): Promise<string> {
  const store = await openOutput(workflow, node, artifact);
  return text(await store.openStream());
}
