import { text } from 'node:stream/consumers';
import { openStore, type ArtifactStore, type StoreOptions } from '@tiphys/artifacts';
import { Secret, type ArtifactLocation, type Workflow } from '@tiphys/core';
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

export function openOutput(workflow: Workflow, node: string, artifact: string): Promise<ArtifactStore> {
  return openKey(keyOfOutput(workflow, node, artifact));
}

export async function openKey(key: string | undefined): Promise<ArtifactStore> {
  const { location, options } = await fromHost({ key });
  return openStore(location, options);
}

/** A place in the cluster's store, as this process reaches it. */
export async function fromHost(place: {
  bucket?: string;
  key?: string;
}): Promise<{ location: ArtifactLocation; options: StoreOptions }> {
  const { data } = await client.get(resources.secrets, { namespace: systemNamespace, name: 'my-minio-cred' });
  const s3 = {
    ...bucket,
    endpoint: await cluster.address('s3'),
    bucket: place.bucket ?? bucket.bucket,
    key: place.key,
  };
  return {
    location: { s3 },
    options: { readSecret: async (selector) => new Secret(atob(data?.[selector.key] ?? '')) },
  };
}

/** The text of an output artifact that was saved without an archive. */
export async function storedText(workflow: Workflow, node: string, artifact: string): Promise<string> {
  const store = await openOutput(workflow, node, artifact);
  return text(await store.openStream());
}
