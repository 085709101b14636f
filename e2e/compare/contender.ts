import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { standIns } from '@tiphys/cluster';
import { labels, messageOf, type Workflow } from '@tiphys/core';
import { isInvalid, resources, unlessNotFound } from '@tiphys/kube';
import { provideEngine, type EngineName } from '../bench/race/engines.ts';
import { Track } from '../bench/race/track.ts';
import { bucket } from '../steps/store.ts';
import { client } from '../support/cluster.ts';
import { provideForExamples } from '../support/examples.ts';
import { watchUntil } from '../support/wait.ts';
import type { Options } from './options.ts';
import { observe, type Outcome } from './outcome.ts';
import type { Subject } from './subjects.ts';

/** The default keys differ by design, so both engines are given one format. */
const artifactRepository = { s3: { ...bucket, keyFormat: '{{workflow.namespace}}/{{workflow.name}}/{{pod.name}}' } };

/** One engine, with a namespace and a controller of its own. */
export class Contender {
  readonly #name: EngineName;
  readonly #options: Options;
  readonly #track = new Track();
  /** Changes whenever an outcome that was kept may no longer hold. */
  #version = '';

  constructor(name: EngineName, options: Options) {
    this.#name = name;
    this.#options = options;
  }

  async open(objects: readonly object[]): Promise<void> {
    const { sandbox, controller, namespace } = this.#track;
    const engine = await provideEngine(this.#name, this.#options);
    const programs = this.#name === 'tiphys' ? [] : Object.values(this.#options.argo);
    const builds = await Promise.all(programs.map(async (file) => hash('sha256', await readFile(file))));
    this.#version = JSON.stringify([engine, builds]);
    await this.#track.open();
    await provideForExamples(sandbox);
    await sandbox.apply(...(await clusterTemplateRights(namespace)));
    for (const object of objects) await sandbox.apply(object).catch((error) => console.error(messageOf(error)));
    // So that neither asks a registry.
    const images = Object.fromEntries(
      (await standIns()).map(({ name, entrypoint, cmd }) => [name, { entrypoint, cmd }]),
    );
    await controller.start({ ...engine, config: { ...engine.config, artifactRepository, images } });
  }

  close(): Promise<void> {
    return this.#track.close();
  }

  /** Runs the workflow, unless the outcome of that `repetition` has been kept. */
  async outcomeOf({ workflow }: Subject, repetition = 0): Promise<Outcome> {
    const { outcomes: folder } = this.#options;
    const file =
      folder && join(folder, `${hash('sha256', JSON.stringify([this.#version, workflow, repetition]))}.json`);
    if (file && existsSync(file)) return JSON.parse(await readFile(file, 'utf8')) as Outcome;
    const outcome = await this.#run(workflow);
    if (file) await mkdir(folder, { recursive: true }).then(() => writeFile(file, JSON.stringify(outcome)));
    return outcome;
  }

  async #run({ metadata, spec }: Workflow): Promise<Outcome> {
    const { sandbox, namespace } = this.#track;
    const { name = '' } = metadata;
    try {
      await sandbox.submit({
        metadata: { ...metadata, labels: { ...metadata.labels, [labels.instanceId]: namespace } },
        spec,
      });
    } catch (error) {
      if (!isInvalid(error)) throw error;
      return { facts: { 'WF: phase': 'refused by Kubernetes' }, messages: { WF: messageOf(error) } };
    }
    // One that does not end is compared as it stands.
    const ended = await sandbox.completed(name, this.#options).catch(() => sandbox.get(name));
    // Whether pod GC has come yet is chance.
    const outcome = await observe(ended, spec.podGC ? [] : await sandbox.pods(name), artifactRepository);
    await this.#remove(name);
    return outcome;
  }

  /** With all that it owns, since the name may be used again. */
  async #remove(name: string): Promise<void> {
    const { namespace } = this.#track;
    const ofWorkflow = { namespace, labelSelector: `${labels.workflow}=${name}` };
    await unlessNotFound(client.delete(resources.workflows, { namespace, name }));
    // Artifact GC could keep it for ever.
    const release = { type: 'merge', body: { metadata: { finalizers: null } } } as const;
    await unlessNotFound(client.patch(resources.workflows, { namespace, name }, release));
    await client.deleteCollection(resources.pods, ofWorkflow);
    await watchUntil(resources.workflows, { namespace, fieldSelector: `metadata.name=${name}` }, ([left]) => !left);
    for (const resource of [resources.pods, resources.persistentVolumeClaims, resources.workflowTaskResults])
      await watchUntil<{ metadata: object }, boolean>(resource, ofWorkflow, (left) => left.length === 0);
  }
}

/** They go with the namespace. */
async function clusterTemplateRights(namespace: string): Promise<object[]> {
  const { uid } = (await client.get(resources.namespaces, { name: namespace })).metadata;
  const apiGroup = 'rbac.authorization.k8s.io';
  const ownerReferences = [{ apiVersion: 'v1', kind: 'Namespace', name: namespace, uid }];
  const common = { apiVersion: `${apiGroup}/v1`, metadata: { name: namespace, ownerReferences } };
  const rules = [
    { apiGroups: ['argoproj.io'], resources: ['clusterworkflowtemplates'], verbs: ['get', 'list', 'watch'] },
  ];
  const roleRef = { apiGroup, kind: 'ClusterRole', name: namespace };
  const subjects = [{ kind: 'ServiceAccount', namespace, name: 'workflow-controller' }];
  return [
    { ...common, kind: 'ClusterRole', rules },
    { ...common, kind: 'ClusterRoleBinding', roleRef, subjects },
  ];
}
