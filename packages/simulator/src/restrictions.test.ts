import { annotations, argoKey, cloneJson, labels, nodesOf, readYaml, requestPatch } from '@tiphys/core';
import { createClock, resources, silentLogger } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { expect, test } from 'vitest';
import { SimulatedClient } from './api/client.ts';
import { unreachable } from './api/failures.ts';
import { ApiServer } from './api/server.ts';
import { SimulatedDatabase } from './cluster/database.ts';
import { resumedByStockCli, retriedByStockCli } from './people/stock-cli.ts';
import { Timeline } from './timeline.ts';

// The whole controller under workflowRestrictions, with a submitter who writes the status.

const template = `
entrypoint: main
arguments: {parameters: [{name: code, value: '0'}]}
synchronization: {mutexes: [{name: '{{workflow.parameters.lock}}'}]}
templates:
  - name: main
    steps:
      - [{name: build, template: ok}]
      - [{name: approve, template: approve}]
      - [{name: check, template: gate}]
      - [{name: deploy, template: ok}]
  - {name: approve, suspend: {}}
  - {name: ok, container: {image: approved, command: [exit, '0']}}
  - {name: gate, container: {image: approved, command: [exit, '{{workflow.parameters.code}}']}}
`;
const sealKey = argoKey('seal');
const secret = { namespace: 'argo', name: 'workflow-controller-seal' };

class Cluster {
  readonly timeline = new Timeline();
  readonly server = new ApiServer(() => this.timeline.now);
  /** `workflow/step` of each pod that was made. */
  readonly started: string[] = [];
  mode: string | undefined;
  databases: SimulatedDatabase | undefined;
  /** Whether a call fails, after it was carried out. */
  losesReply: (call: any) => boolean = () => false;
  #running = new AbortController();

  constructor(mode: string | undefined) {
    this.mode = mode;
    const metadata = { namespace: 'ns', name: 'release' };
    this.server.create('admin', resources.workflowTemplates, { metadata, spec: readYaml(template) as any });
    this.server.onWrite(resources.pods, ({ before, after: pod }: any) => {
      if (before || !pod) return;
      this.started.push(pod.metadata.annotations[annotations.nodeName].replace(/\[\d+]\./, '/'));
      const state = { terminated: { exitCode: Number(pod.spec.containers[0].command.at(-1)) } };
      const status = {
        phase: state.terminated.exitCode ? 'Failed' : 'Succeeded',
        containerStatuses: [{ name: 'main', state }],
      };
      this.timeline.after(100, () =>
        this.server.reportPod(this.server.get(resources.pods, pod.metadata), status as any),
      );
    });
  }

  /** Lets ten seconds pass. */
  settle(): Promise<void> {
    return new Promise((resolve) => this.timeline.after(10_000, resolve));
  }

  start(): Promise<void> {
    const now = () => this.timeline.now;
    const client = new SimulatedClient(this.server, {
      name: 'controller',
      carry: async () => {},
      call: async (call, perform) => {
        await new Promise<void>((resolve) => this.timeline.after(10, resolve));
        const result = perform();
        if (this.losesReply(call)) throw unreachable();
        return result;
      },
    });
    const clock = createClock({
      now,
      monotonic: now,
      random: () => 0,
      after: (ms, fire) => this.timeline.after(ms, fire),
    });
    const config = (): any => ({
      workflowRestrictions: { templateReferencing: this.mode },
      persistence: this.databases && { archive: true },
    });
    const runtime = { executorImage: '', architecture: '', launchers: {} };
    const settings = { config, runtime, controllerNamespace: 'argo', agentImage: '', pluginsEnabled: false };
    this.#running = new AbortController();
    void runController(
      { client, clock, databases: this.databases, logger: silentLogger, ...settings },
      this.#running.signal,
    );
    return this.settle();
  }

  stop(): void {
    this.#running.abort();
    this.server.wakeWatches();
  }

  async restart(meanwhile: () => unknown = () => {}): Promise<void> {
    this.stop();
    await this.settle();
    meanwhile();
    await this.start();
  }

  submit(name: string, { code = '0', lock = name, status = undefined as any, given = {} } = {}): void {
    const parameters = Object.entries({ code, lock }).map(([parameter, value]) => ({ name: parameter, value }));
    const spec = { workflowTemplateRef: { name: 'release' }, arguments: { parameters } };
    this.server.create('user', resources.workflows, {
      metadata: { namespace: 'ns', name, annotations: given },
      spec,
      status,
    });
  }

  get(name: string): any {
    return cloneJson(this.server.get(resources.workflows, { namespace: 'ns', name }));
  }

  put({ metadata, ...workflow }: any): void {
    this.server.replace('user', resources.workflows, {
      ...workflow,
      metadata: { ...metadata, resourceVersion: undefined },
    });
  }

  edit(name: string, change: (workflow: any) => unknown): void {
    const workflow = this.get(name);
    change(workflow);
    this.put(workflow);
  }

  resume(name: string): Promise<void> {
    this.put(resumedByStockCli(this.get(name), this.timeline.now));
    return this.settle();
  }

  get refusals(): string {
    const events = this.server.all(resources.events).filter(({ reason }) => reason === 'StatusRefused');
    return events.map(({ message }) => message).join('\n');
  }
}

async function scenario(mode: string | undefined, play: (cluster: Cluster) => Promise<void>): Promise<void> {
  const cluster = new Cluster(mode);
  const played = cluster.start().then(() => play(cluster));
  const end = (): void => cluster.timeline.stop();
  played.then(end, end);
  await cluster.timeline.run();
  cluster.stop();
  await played;
}

const stepOf = (workflow: any, name: string): any =>
  Object.values(nodesOf(workflow.status)).find(({ displayName }) => displayName === name);
const passCheck = ({ status, ...workflow }: any): void => {
  Object.assign(stepOf({ status }, 'check'), { phase: 'Succeeded' });
  Object.assign(status, { phase: 'Running', finishedAt: undefined });
  workflow.metadata.labels = {};
};

test('a seal costs no write', async () => {
  const writes: number[] = [];
  for (const mode of [undefined, 'Strict']) {
    await scenario(mode, async (cluster) => {
      cluster.submit('a');
      await cluster.settle();
      cluster.server.patch('user', resources.workflows, cluster.get('a').metadata, {
        type: 'merge',
        body: requestPatch({ kind: 'resume', options: {} }),
      });
      await cluster.settle();
      await cluster.restart();
      expect(cluster.get('a').status.phase).toBe('Succeeded');
      expect(sealKey in cluster.get('a').metadata.annotations).toBe(mode !== undefined);
      expect(cluster.server.all(resources.secrets)).toHaveLength(mode ? 1 : 0);
      writes.push(cluster.server.history(resources.workflows).length);
    });
  }
  expect(writes[1]).toBe(writes[0]);
});

test("the stock CLI's resume and retry are carried out after a restart, on the template as it was", () =>
  scenario('Strict', async (cluster) => {
    cluster.submit('a', { code: '1' });
    await cluster.settle();
    cluster.server.delete('admin', resources.workflowTemplates, { namespace: 'ns', name: 'release' });
    await cluster.restart(() => cluster.resume('a'));
    expect(cluster.get('a').status.phase).toBe('Failed');
    await cluster.restart(() => {
      const { workflow, pods } = retriedByStockCli(cluster.get('a'), cluster.timeline.now);
      for (const name of pods) cluster.server.delete('user', resources.pods, { namespace: 'ns', name });
      cluster.put(workflow);
      cluster.edit('a', ({ spec }) => (spec.arguments.parameters[0].value = '0'));
    });
    expect(cluster.started).toEqual(['a/build', 'a/check', 'a/check', 'a/deploy']);
    expect([cluster.get('a').status.phase, cluster.refusals]).toEqual(['Succeeded', '']);
  }));

test('a write whose reply is lost is not taken for a forgery', () =>
  scenario('Strict', async (cluster) => {
    let calls = 0;
    cluster.losesReply = ({ verb }) => verb === 'replace' && ++calls % 2 === 1;
    cluster.submit('a');
    await cluster.settle();
    await cluster.resume('a');
    expect([cluster.get('a').status.phase, cluster.refusals]).toEqual(['Succeeded', '']);
    expect(cluster.started).toEqual(['a/build', 'a/check', 'a/deploy']);
  }));

test.each(['up', 'down'])('a completed workflow that is rewritten while the controller is %s is put back', (state) =>
  scenario('Strict', async (cluster) => {
    cluster.submit('a', { code: '1' });
    await cluster.settle();
    await cluster.resume('a');
    const before = cluster.get('a').status;
    for (const change of [passCheck, ({ status }: any) => (status.phase = 'Succeeded')]) {
      if (state === 'down') await cluster.restart(() => cluster.edit('a', change));
      else await cluster.settle().then(() => (cluster.edit('a', change), cluster.settle()));
      expect(cluster.get('a').status).toEqual(before);
    }
    expect(cluster.refusals).toMatch(/node "a\[2].check"[^]*status.phase/);
    expect(cluster.started).toEqual(['a/build', 'a/check']);
  }),
);

test('a lock that a status claims is not held, also at start-up', () =>
  scenario('Strict', async (cluster) => {
    cluster.submit('holder', { lock: 'shared' });
    await cluster.settle();
    cluster.submit('waiter', { lock: 'shared' });
    await cluster.settle();
    const claimOf = (name: string) =>
      JSON.parse(JSON.stringify(cluster.get('holder').status.synchronization).replaceAll('ns/holder', `ns/${name}`));
    await cluster.restart(() => {
      cluster.submit('created', { lock: 'shared', status: { phase: 'Running', synchronization: claimOf('created') } });
      cluster.edit('waiter', ({ status }) =>
        Object.assign(status, { phase: 'Running', synchronization: claimOf('waiter') }),
      );
      cluster.edit('holder', ({ status }) => delete status.synchronization);
    });
    expect(['holder', 'waiter', 'created'].map((name) => cluster.get(name).status.phase)).toEqual([
      'Running',
      'Pending',
      'Error',
    ]);
    expect(cluster.started).toEqual(['holder/build']);
    await cluster.resume('holder');
    expect(cluster.started.at(-1)).toBe('waiter/build');
  }));

test('an older sealed status is not taken back, nor is a workflow whose seal is taken off adopted', () =>
  scenario('Strict', async (cluster) => {
    cluster.submit('a', { code: '1' });
    await cluster.settle();
    const older = cluster.get('a');
    await cluster.resume('a');
    await cluster.restart();
    const { status } = cluster.get('a');
    const strip = (workflow: any) => [passCheck(workflow), delete workflow.metadata.annotations[sealKey]];
    for (const change of [() => cluster.put(older), () => cluster.edit('a', strip)]) {
      change();
      await cluster.settle();
      expect(cluster.get('a').status).toEqual(status);
    }
    await cluster.restart(() => cluster.edit('a', strip));
    expect(cluster.get('a').status).toMatchObject({ phase: 'Error', message: expect.stringContaining('no record') });
    expect(cluster.started).toEqual(['a/build', 'a/check']);
  }));

test('an older sealed status is not taken back by way of another instance', () =>
  scenario('Strict', async (cluster) => {
    cluster.submit('a', { code: '1' });
    await cluster.settle();
    const older = cluster.get('a');
    await cluster.resume('a');
    cluster.edit('a', ({ metadata }) => (metadata.labels[labels.instanceId] = 'other'));
    await cluster.settle();
    cluster.put(older);
    await cluster.settle();
    expect([cluster.get('a').status.phase, cluster.refusals]).toEqual(['Failed', expect.stringContaining(sealKey)]);
  }));

test("another workflow's seal vouches for nothing", () =>
  scenario('Strict', async (cluster) => {
    cluster.submit('a');
    cluster.submit('b');
    await cluster.settle();
    await cluster.resume('a');
    const { metadata, status } = cluster.get('a');
    await cluster.restart(() => {
      cluster.submit('c', { status, given: metadata.annotations });
      cluster.edit(
        'b',
        (workflow) =>
          (Object.assign(workflow, { status }).metadata.annotations[sealKey] = metadata.annotations[sealKey]),
      );
    });
    expect(['b', 'c'].map((name) => cluster.get(name).status.phase)).toEqual(['Error', 'Error']);
  }));

test('a record of the archive can be retried under a new UID', () =>
  scenario('Strict', async (cluster) => {
    await cluster.restart(() => (cluster.databases = new SimulatedDatabase()));
    cluster.submit('a', { code: '1' });
    await cluster.settle();
    await cluster.resume('a');
    cluster.server.delete('user', resources.workflows, cluster.get('a').metadata);
    for (const { metadata } of cluster.server.all(resources.pods))
      cluster.server.delete('user', resources.pods, metadata);
    await cluster.settle();
    const [{ metadata, status }] = cluster.databases?.records.values() ?? [];
    cluster.submit('a', { status, given: metadata.annotations });
    const body = requestPatch({ kind: 'retry', options: { parameters: ['code=0'] } });
    cluster.server.patch('user', resources.workflows, metadata, { type: 'merge', body });
    await cluster.settle();
    expect([cluster.get('a').status.phase, cluster.refusals]).toEqual(['Succeeded', '']);
    expect(cluster.started).toEqual(['a/build', 'a/check', 'a/check', 'a/deploy']);
  }));

const ways: Record<string, (cluster: Cluster) => Promise<void>> = {
  'an upgrade': (cluster) => cluster.restart(() => (cluster.mode = 'Strict')),
  'turning restrictions on': async (cluster) => void (cluster.mode = 'Strict'),
  'a lost key': async (cluster) => {
    await cluster.restart(() => (cluster.mode = 'Strict'));
    await cluster.restart(() => cluster.server.delete('admin', resources.secrets, secret));
  },
  'turning restrictions off and on': async (cluster) => {
    for (const mode of ['Strict', undefined]) await cluster.restart(() => (cluster.mode = mode));
    cluster.submit('meanwhile');
    await cluster.settle();
    cluster.mode = 'Strict';
  },
  'an adoption that was cut short': async (cluster) => {
    cluster.losesReply = ({ verb, resource }) => {
      if (verb === 'patch' && resource.plural === 'workflows') cluster.stop();
      return false;
    };
    await cluster.restart(() => (cluster.mode = 'Strict'));
    cluster.losesReply = () => false;
    await cluster.restart(() => cluster.submit('late', { status: { phase: 'Succeeded' } }));
    expect(cluster.get('late').status.phase).toBe('Error');
  },
};

test.each(Object.keys(ways))('workflows are adopted once, after %s', (way) =>
  scenario(undefined, async (cluster) => {
    cluster.submit('running');
    cluster.submit('failed', { code: '1' });
    await cluster.settle();
    await cluster.resume('failed');
    cluster.edit(
      'failed',
      ({ status }) => (status.storedWorkflowTemplateSpec.templates[3].container.command = ['exit', '2']),
    );
    const { status } = cluster.get('failed');

    await ways[way](cluster);
    cluster.submit('forged', { status: { phase: 'Succeeded' } });
    await cluster.settle();
    expect(cluster.get('failed').status).toEqual(status);
    const refused = cluster.server.all(resources.workflows).filter((each) => each.status?.phase === 'Error');
    expect(refused.map(({ metadata }) => metadata.name).filter((name) => name !== 'late')).toEqual(['forged']);

    await cluster.resume('running');
    cluster.server.patch('user', resources.workflows, cluster.get('failed').metadata, {
      type: 'merge',
      body: requestPatch({ kind: 'retry', options: { parameters: ['code=0'] } }),
    });
    await cluster.settle();
    expect(['running', 'failed'].map((name) => cluster.get(name).status.phase)).toEqual(['Succeeded', 'Succeeded']);
    expect(cluster.started.filter((step) => /^(running|failed)\/build/.test(step))).toHaveLength(2);
  }),
);
