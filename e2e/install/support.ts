import { mkdtempDisposable, realpath, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { labels, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { repositoryRoot, program as toolProgram } from '@tiphys/scripts';
import { installedImages } from '../support/images.ts';
import { Api, client, program, Sandbox, watchUntil } from '../support/index.ts';

export const images = await installedImages();
export const helm = program(await toolProgram('helm'));
export const chart = join(repositoryRoot, 'deploy/chart');

/** A sandbox in which the API server refuses any pod below the `restricted` level. */
export async function restrictedSandbox(purpose: string): Promise<Sandbox & AsyncDisposable> {
  const sandbox = await new Sandbox(purpose, {
    labels: { 'pod-security.kubernetes.io/enforce': 'restricted' },
  }).create();
  return Object.assign(sandbox, { [Symbol.asyncDispose]: () => sandbox.delete() });
}

export function ofInstance(instanceID: string, workflow: object): object {
  return { ...workflow, metadata: { labels: { [labels.instanceId]: instanceID } } };
}

/** Builds a user's overlay over folders of deploy/overlays, for a namespace and an instance ID of the sandbox's name. */
export async function kustomize(home: Sandbox, overlays: string[], patches: object[] = []): Promise<string> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-overlay-'));
  const from = await realpath(folder.path);
  const patch = (kind: string, operation: object) => ({ target: { kind }, patch: JSON.stringify([operation]) });
  // The shared installation has the cluster-wide names.
  const suffix = {
    apiVersion: 'builtin',
    kind: 'SuffixTransformer',
    metadata: { name: 'cluster-wide' },
    suffix: `-${home.name}`,
    fieldSpecs: ['ClusterRole', 'ClusterRoleBinding'].map((kind) => ({ kind, path: 'metadata/name' })),
  };
  const kustomization = {
    namespace: home.name,
    resources: overlays.map((path) => relative(from, join(repositoryRoot, 'deploy/overlays', path))),
    images: Object.entries(images).map(([app, image]) => ({ name: `tiphys/${app}`, newTag: image?.split(':')[1] })),
    patches: [
      patch('ConfigMap', { op: 'add', path: '/data', value: { instanceID: home.name } }),
      // Some of Argo's examples, which run meanwhile, need every CPU to be unclaimed.
      patch('Deployment', { op: 'remove', path: '/spec/template/spec/containers/0/resources/requests/cpu' }),
      patch('CronJob', { op: 'remove', path: '/spec/jobTemplate/spec/template/spec/containers/0/resources' }),
      ...patches,
    ],
    transformers: [JSON.stringify(suffix)],
  };
  await writeFile(join(from, 'kustomization.yaml'), JSON.stringify(kustomization));
  return await home.kubectl(['kustomize', from]);
}

/** Creates the objects. It fails rather than change an object that exists. */
export async function install(home: Sandbox, manifests: string): Promise<AsyncDisposable> {
  await home.kubectl(['create', '--filename=-'], { input: manifests });
  return {
    async [Symbol.asyncDispose]() {
      await home.kubectl(['delete', '--ignore-not-found', '--wait=false', '--filename=-'], { input: manifests });
    },
  };
}

export async function untilReady(home: Sandbox): Promise<void> {
  await home.kubectl(['wait', '--for=condition=Available', '--timeout=200s', 'deployment', '--all']);
}

/** The installation's own server, through a port on the loopback. */
export async function serverOf(home: Sandbox, scheme = 'https'): Promise<Api & Disposable> {
  const forward = home.kubectl.start(['port-forward', '--address=127.0.0.1', 'service/argo-server', ':web']);
  const [, address] = await forward.printed(/from (127\.0\.0\.1:\d+)/);
  return Object.assign(new Api(`${scheme}://${address}`), { [Symbol.dispose]: () => void forward.process.kill() });
}

/** Deletes the workflow, and waits until it and its pods have gone, which a finalizer would prevent. */
export async function deleteWithPods({ metadata }: Workflow): Promise<void> {
  const { namespace, name } = metadata;
  await client.delete(resources.workflows, metadata);
  const isEmpty = (left: unknown[]): boolean => left.length === 0;
  await watchUntil(resources.workflows, { namespace, fieldSelector: `metadata.name=${name}` }, isEmpty);
  await watchUntil(resources.pods, { namespace, labelSelector: `${labels.workflow}=${name}` }, isEmpty);
}
