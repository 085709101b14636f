import assert from 'node:assert';
import { finalizers, labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bucket } from './steps/store.ts';
import { endOf, sh } from './steps/templates.ts';
import { startController } from './support/controller.ts';
import {
  agentRights,
  allow,
  apiUserRights,
  client,
  executorRights,
  eventually,
  installedApi,
  controllerPods,
  findNode,
  logOf,
  nodeOf,
  systemNamespace,
  useSandbox,
} from './support/index.ts';
import { askByLabel } from './support/requests.ts';

describe('a controller with templateReferencing: Secure', () => {
  const ns = useSandbox('restricted');
  let controller;
  beforeAll(async () => {
    controller = await startController(ns, { config: { workflowRestrictions: { templateReferencing: 'Secure' } } });
    // A controller that makes its first key adopts the workflows that exist by then, whatever their status.
    await eventually(async () => assert.match(await controller.log(), /Running workflows/));
  });
  afterAll(() => controller?.stop());

  async function approve(name: string, spec: object) {
    const metadata = { name, labels: controller.labels };
    await ns.apply({ apiVersion: 'argoproj.io/v1alpha1', kind: 'WorkflowTemplate', metadata, spec });
    return { workflowTemplateRef: { name } };
  }
  const submit = (workflow: object, metadata = {}) =>
    ns.submit({ metadata: { labels: controller.labels, ...metadata }, ...workflow });
  const ended = async (workflow: object) => (await ns.completed(await submit(workflow))).status;
  const saying = (word: string) => ({
    entrypoint: 'main',
    templates: [
      { name: 'main', container: sh(`echo ${word} >/tmp/a`), outputs: { artifacts: [{ name: 'a', path: '/tmp/a' }] } },
    ],
  });
  const artifactGC = { strategy: 'OnWorkflowCompletion' };

  test('runs the template and nothing else, whatever spec and status are submitted', async () => {
    const reference = await approve('approved', saying('approved'));
    expect((await ended({ spec: saying('mine') })).message).toContain('must use workflowTemplateRef');
    expect(await ended({ spec: { ...reference, artifactGC: { podSpecPatch: '{}' } } })).toMatchObject({
      phase: 'Error',
      message: expect.stringContaining('spec.artifactGC.podSpecPatch may not be set'),
    });

    const status = { artifactRepositoryRef: { default: true }, storedWorkflowTemplateSpec: saying('mine') };
    const workflow = await ns.completed(await submit({ spec: { ...reference, artifactGC }, status }));
    expect(workflow.status.phase).toBe('Succeeded');
    expect(JSON.stringify((await ns.podOf(workflow, 'WF')).spec)).toContain('echo approved');
    await ns.waitFor(
      workflow,
      (latest) => nodeOf(latest, 'WF').outputs.artifacts.find(({ name }) => name === 'a').deleted,
    );
  });

  test('starts no artifact GC pod under an account that a status names', async () => {
    const reference = await approve('collected', saying('approved'));
    const artifacts = [{ name: 'a', s3: { key: 'k' }, artifactGC: { ...artifactGC, serviceAccountName: 'other' } }];
    const finishedAt = '2020-01-01T00:00:00Z';
    const done = { phase: 'Succeeded', startedAt: finishedAt, finishedAt };
    const nodes = { forged: { id: 'forged', name: 'forged', type: 'Pod', ...done, outputs: { artifacts } } };
    const spec = { ...reference, artifactGC: { forceFinalizerRemoval: true } };
    const metadata = { name: 'forged', finalizers: [finalizers.artifactGC] };
    await submit({ spec, status: { ...done, nodes } }, metadata);

    const { status } = await ns.waitFor('forged', (latest) => !latest.metadata.finalizers?.length);
    expect(JSON.stringify(status.conditions)).toContain('an artifactGC that its template does not declare');
    expect(status).toMatchObject({ phase: 'Error', message: expect.stringContaining('node "forged"') });
    expect(await ns.pods('forged')).toEqual([]);
    await client.delete(resources.workflows, { namespace: ns.name, name: 'forged' });
  });

  const argo = (...args: string[]) => ns.argo([...args, `--instanceid=${ns.name}`]);
  const refusals = async () =>
    (await client.list(resources.events, { namespace: ns.name, fieldSelector: 'reason=StatusRefused' })).items;

  test("takes the stock CLI's rewrites as requests, and undoes any other", async () => {
    const supplied = { name: 'code', globalName: 'code', valueFrom: { supplied: {} } };
    const reference = await approve('released', {
      entrypoint: 'main',
      arguments: { parameters: [{ name: 'code', value: '1' }] },
      templates: [
        { name: 'main', steps: ['build', 'approve', 'check'].map((name) => [{ name, template: name }]) },
        { name: 'build', container: { ...sh('true'), resources: { limits: { cpu: '0.5' }, requests: { cpu: '0' } } } },
        { name: 'approve', suspend: {}, outputs: { parameters: [supplied] } },
        { name: 'check', container: sh('exit {{workflow.parameters.code}}') },
      ],
    });
    const { name } = (await ns.waitForNode(await submit({ spec: reference }), 'approve', 'Running')).metadata;
    await argo('node', 'set', name, '--node-field-selector=displayName=approve', '--output-parameter=code=7');
    await argo('resume', name);
    const failed = await ns.archived(await ns.completed(name));
    expect(failed.status).toMatchObject({ phase: 'Failed', outputs: { parameters: [{ name: 'code', value: '7' }] } });

    const forged = { status: { phase: 'Running', nodes: { [nodeOf(failed, 'check').id]: { phase: 'Succeeded' } } } };
    await client.patch(resources.workflows, failed.metadata, { type: 'merge', body: forged });
    expect((await ns.archived(await ns.waitFor(name, ({ status }) => status.phase !== 'Running'))).status).toEqual(
      failed.status,
    );

    const again = (await argo('resubmit', name, '--memoized', '-o=name')).trim();
    expect(nodeOf(await ns.waitForNode(again, 'approve', 'Running'), 'build').message).toContain('original pod');
    await argo('terminate', again);
    await argo('retry', name, '-p', 'code=0');
    const retried = await ns.completed(name);
    expect(retried.status.phase).toBe('Succeeded');
    expect(nodeOf(retried, 'build').finishedAt).toBe(nodeOf(failed, 'build').finishedAt);
    const named = (await refusals()).filter(({ involvedObject }) => [name, again].includes(involvedObject.name));
    expect(named.map(({ message }) => message)).toEqual([expect.stringContaining(`node "${name}[2].check"`)]);
  });

  test('ends a workflow whose template is edited', async () => {
    const spec = { entrypoint: 'main', templates: [{ name: 'main', suspend: {} }] };
    const workflow = await ns.waitForNode(await submit({ spec: await approve('edited', spec) }), 'WF', 'Running');
    await approve('edited', { ...spec, priority: 1 });
    const { status } = await ns.completed(await askByLabel(ns, workflow, { kind: 'resume' }));
    expect(status).toMatchObject({ phase: 'Error', message: expect.stringContaining('may not change') });
  });
});

describe('a marker secret', () => {
  const marker = 'Marker-5ec2e7-Secret';
  const mayRead = { ...allow('get', '', 'secrets'), resourceNames: ['marked'] };
  const ns = useSandbox('marker', { rights: [...executorRights, ...agentRights, mayRead] });
  const [user, password] = ['user', 'password'].map((key) => ({ name: 'marked', key }));
  // The store refuses them all, so each component has an error to report about the credential.
  const s3 = { ...bucket, key: 'k', accessKeySecret: password, secretKeySecret: password };
  const url = `http://${bucket.endpoint}/${bucket.bucket}/k`;
  const loading = (location: object) => ({ artifacts: [{ name: 'in', path: '/tmp/in', ...location }] });
  const templates = {
    executor: { inputs: loading({ s3 }), container: sh('true') },
    git: {
      inputs: loading({ git: { repo: url, usernameSecret: user, passwordSecret: password } }),
      container: sh('true'),
    },
    header: { http: { url, headers: [{ name: 'Authorization', valueFrom: { secretKeyRef: password } }] } },
    manifest: { inputs: loading({ s3 }), resource: { action: 'create', manifestFrom: { artifact: { name: 'in' } } } },
  };
  const tried = Object.keys(templates);

  const startedIn = ({ status: { initContainerStatuses = [], containerStatuses = [] } }) =>
    [...initContainerStatuses, ...containerStatuses].filter(({ state }) => !state.waiting);
  const logsOf = (pods) =>
    Promise.all(pods.flatMap((pod) => startedIn(pod).map(({ name }) => logOf(pod, { container: name }))));

  test('is in no output of the controller, the server, the agent or the executor', async () => {
    const auths = { [bucket.endpoint]: { username: 'user', password: marker } };
    const secret = (name: string, fields: object) => ({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name },
      ...fields,
    });
    await ns.apply(
      secret('marked', { stringData: { user: 'user', password: marker } }),
      secret('pull', {
        type: 'kubernetes.io/dockerconfigjson',
        stringData: { '.dockerconfigjson': JSON.stringify({ auths }) },
      }),
    );
    const group = tried.map((name) => ({ name, template: name, continueOn: { failed: true, error: true } }));
    const all = [
      // The agents go when the workflow ends, and their logs with them.
      { name: 'main', steps: [group, [{ name: 'hold', template: 'hold' }]] },
      { name: 'hold', suspend: {} },
      ...Object.entries(templates).map(([name, template]) => ({ name, ...template })),
    ];
    // The controller looks up the entrypoint of this image with the pull secret.
    const pulled = { name: 'main', container: { image: `${bucket.endpoint}/private` }, inputs: loading({ s3 }) };
    const pulling = await ns.submit({
      spec: { entrypoint: 'main', templates: [pulled], imagePullSecrets: [{ name: 'pull' }] },
    });
    const submitted = await ns.submit({ spec: { entrypoint: 'main', templates: all } });
    const workflow = await ns.waitForNode(submitted, 'hold', 'Running');
    for (const name of tried) expect(endOf(workflow, name), name).toMatch(/^(Failed|Error): .*(denied|40\d)/is);
    const lookUp = await ns.waitFor(pulling, (latest) => findNode(latest, 'WF')?.message);
    expect(nodeOf(lookUp, 'WF').message).toContain('/private');

    const api = installedApi.as(await ns.account('user', [...(await apiUserRights()), mayRead]));
    const download = `GET /input-artifacts/${ns.name}/${workflow.metadata.name}/${nodeOf(workflow, 'executor').id}/in`;
    const replies = [await api.call(download), await api.as(marker).call(download)];
    expect(replies.map(({ text }) => text)).toEqual([expect.stringContaining('denied'), expect.any(String)]);
    expect(replies[1].status).toBe(401);

    const list = async (resource, selection) => (await client.list(resource, selection)).items;
    const pods = await ns.pods(workflow);
    const servers = await list(resources.pods, { namespace: systemNamespace, labelSelector: 'app=argo-server' });
    const { workflows, workflowTaskSets, workflowTaskResults, configMaps, events } = resources;
    const stored = [workflows, workflowTaskSets, workflowTaskResults, configMaps, events];
    const outputs = {
      controller: await logsOf(await controllerPods()),
      server: await logsOf(servers),
      agent: await logsOf(pods.filter(({ metadata }) => metadata.labels[labels.component] === 'agent')),
      executor: await logsOf(pods.filter(({ metadata }) => !metadata.labels[labels.component])),
      objects: [pods, await Promise.all(stored.map((resource) => list(resource, { namespace: ns.name })))],
      replies,
    };
    const forms = [marker, btoa(marker), btoa(`user:${marker}`), api.token].map((form) => form.replace(/=+$/, ''));
    for (const [source, output] of Object.entries(outputs)) {
      const text = JSON.stringify(output);
      expect(text.length, `${source} gave nothing to search`).toBeGreaterThan(20);
      expect({ [source]: forms.filter((form) => text.includes(form)) }).toEqual({ [source]: [] });
    }
  });
});
