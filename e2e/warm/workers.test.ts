import { annotations, labels, readManifests } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { describe, expect, test } from 'vitest';
import { rightsIn } from '../../apps/cli/src/offline/rbac-files.ts';
import { openKey } from '../steps/store.ts';
import { endOf, fromFile, sequence, sh, single, untilStopped } from '../steps/templates.ts';
import { startController } from '../support/controller.ts';
import { allNodes, client, nodeOf, outputOf, phasesOf, useSandbox } from '../support/index.ts';
import { askByLabel } from '../support/requests.ts';
import { inTurn, mended, mutex, withMain } from '../support/specs.ts';
import { isUp, isWorker, podCounts, warmly } from './support.ts';

const ns = useSandbox('workers');

const loop = (count, container, more = {}) =>
  withMain(
    {
      steps: [
        [
          {
            name: 'each',
            template: 'each',
            withSequence: { count },
            arguments: { parameters: [{ name: 'i', value: '{{item}}' }] },
          },
        ],
      ],
    },
    { templates: [{ name: 'each', inputs: { parameters: [{ name: 'i' }] }, container, ...more }] },
  );
const stepsOf = (workflow) => allNodes(workflow).filter(({ type }) => type === 'Pod');
const upWorker = (workflow) => ns.waitForPods(workflow, (pods) => pods.find(isUp));
const logLines = async (workflow) => {
  const workers = (await ns.pods(workflow)).filter(isWorker);
  const logs = await Promise.all(workers.map(({ metadata }) => ns.kubectl(['logs', metadata.name])));
  return logs.flatMap((log) => log.split('\n')).filter(Boolean);
};

describe('workers', () => {
  test('grow with the backlog up to their cap, open no port, and run each step once', async () => {
    const workflow = await ns.run(warmly(loop(150, sh('echo {{inputs.parameters.i}}')), 3));
    expect(workflow.status.phase).toBe('Succeeded');
    expect(await podCounts(ns, workflow)).toEqual({ workers: 3, pods: 0 });
    const numbers = (await logLines(workflow)).map((line) => Number(line.split(' ')[1]));
    expect(numbers.toSorted((a, b) => a - b)).toEqual([...Array.from({ length: 150 }).keys()]);
    const listening = await ns.run(
      warmly(
        single({
          container: sh('netstat -ltun | tail -n +3 >/tmp/out'),
          outputs: { parameters: [fromFile('out', '/tmp/out')] },
        }),
      ),
    );
    expect(outputOf(listening, 'WF', 'out')).toBe('');
  });

  test('start while the step before runs, and leave when the workflow is suspended', async () => {
    const cold = { metadata: { annotations: { [annotations.warm]: 'false' } }, container: sh('sleep 8') };
    const submitted = await ns.submit(
      warmly(sequence({ cold, a: { container: sh('true') }, hold: { suspend: {} }, b: { container: sh('true') } })),
    );
    await upWorker(submitted);
    expect(nodeOf(await ns.get(submitted), 'cold').phase).not.toBe('Succeeded');
    await ns.waitForNode(submitted, 'hold', 'Running');
    await ns.waitForPods(submitted, (pods) => !pods.some(isUp), { timeoutMs: 15_000 });
    await askByLabel(ns, submitted, { kind: 'resume' });
    const workflow = await ns.completed(submitted);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(await podCounts(ns, workflow)).toEqual({ workers: 2, pods: 1 });
  });

  test('leave when they are idle, and go with pod GC', async () => {
    const cold = { metadata: { annotations: { [annotations.warm]: 'false' } }, container: sh('sleep 300') };
    const podGC = { strategy: 'OnPodSuccess', deleteDelayDuration: '0s' };
    const submitted = await ns.submit(warmly(sequence({ a: { container: sh('true') }, cold }, { podGC })));
    await ns.waitForNode(submitted, 'cold', 'Running');
    expect(await ns.waitForPods(submitted, (pods) => !pods.some(isWorker))).toBe(true);
  });

  test('give up the steps that wait behind a long one', async () => {
    const container = sh('if [ {{inputs.parameters.i}} = 12 ]; then sleep 300; fi');
    const submitted = await ns.submit(warmly(loop(80, container), 2));
    const workflow = await ns.waitFor(
      submitted,
      (latest) => stepsOf(latest).filter(({ phase }) => phase === 'Succeeded').length === 79,
    );
    expect(nodeOf(workflow, 'each(12:12)').phase).toBe('Running');
  });
});

describe('a worker that is lost', () => {
  test.for([
    ['deleted', ({ name }) => ns.kubectl(['delete', 'pod', name, '--wait=false']), /^Error: pod deleted/],
    [
      'deleted by force',
      ({ name }) => ns.kubectl(['delete', 'pod', name, '--force', '--grace-period=0']),
      /^Error: pod deleted/,
    ],
    [
      'evicted',
      ({ namespace, name }) => {
        const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { namespace, name } };
        return client.request({ method: 'POST', path: `/api/v1/namespaces/${namespace}/pods/${name}/eviction`, body });
      },
      /^Error: pod deleted: EvictionByEvictionAPI/,
    ],
  ])('%s fails only the step in hand, which its retry policy takes up', async ([, harm, end]) => {
    const container = sh(
      'if [ {{inputs.parameters.i}}{{retries}} = 50 ]; then trap "exit 0" TERM; sleep 300 & wait; fi',
    );
    const submitted = await ns.submit(
      warmly(loop(20, container, { retryStrategy: { limit: 1, retryPolicy: 'Always' } }), 1),
    );
    await ns.waitForNode(submitted, 'each(5:5)(0)', 'Running');
    await ns.waitForNode(submitted, 'each(4:4)(0)', 'Succeeded');
    await harm((await upWorker(submitted)).metadata);
    const workflow = await ns.completed(submitted);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(stepsOf(workflow)).toHaveLength(21);
    expect(endOf(workflow, 'each(5:5)(0)')).toMatch(end);
  });

  test('for lack of memory does so too', async () => {
    const container = sh('if [ {{inputs.parameters.i}} = 5 ]; then exec tail /dev/zero; fi', {
      resources: { limits: { memory: '32Mi' } },
    });
    const workflow = await ns.run(warmly(loop(20, container), 1));
    expect(
      stepsOf(workflow)
        .filter(({ phase }) => phase !== 'Succeeded')
        .map(({ displayName, message }) => [displayName, message]),
    ).toEqual([['each(5:5)', 'main: OOMKilled (exit code 137)']]);
  });
});

describe('requests', () => {
  test('a stop ends the step in hand and those that wait, keeps its outputs, and runs the exit handler', async () => {
    const outputs = { parameters: [fromFile('out', '/tmp/out')] };
    const given = loop(3, untilStopped('echo bye >/tmp/out'), { outputs });
    const submitted = await ns.submit(warmly({ spec: { ...given.spec, onExit: 'ok' } }, 1));
    await ns.waitForNode(submitted, 'each(0:0)', 'Running');
    await ns.kubectl(['logs', '--follow', '--limit-bytes=10', (await upWorker(submitted)).metadata.name]);
    await askByLabel(ns, submitted, { kind: 'stop', value: 'Stop' });
    const workflow = await ns.completed(submitted);
    expect(phasesOf(workflow)).toMatchObject({
      'each(0:0)': 'Failed',
      'each(2:2)': 'Failed',
      'WF.onExit': 'Succeeded',
    });
    expect(outputOf(workflow, 'each(0:0)', 'out')).toBe('bye');
    expect(await logLines(workflow)).toHaveLength(1);
  });

  test('a step that ignores a terminate is killed after its grace period', async () => {
    const podSpecPatch = '{"terminationGracePeriodSeconds": 2}';
    const submitted = await ns.submit(
      warmly(single({ container: sh('trap "" TERM; echo started; sleep 300'), podSpecPatch })),
    );
    await ns.waitForNode(submitted, 'WF', 'Running');
    await ns.kubectl(['logs', '--follow', '--limit-bytes=10', (await upWorker(submitted)).metadata.name]);
    await askByLabel(ns, submitted, { kind: 'stop', value: 'Terminate' });
    expect(nodeOf(await ns.completed(submitted), 'WF')).toMatchObject({
      phase: 'Failed',
      outputs: { exitCode: '137' },
    });
  });

  test('a retry runs the failed step again, and no other', async () => {
    const templates = [{ name: 'once', container: sh('echo once') }];
    const failed = await ns.run(warmly(withMain(inTurn({ a: 'once', b: 'gate' }), { templates })));
    await askByLabel(ns, failed, { kind: 'retry', options: mended });
    const workflow = await ns.completed(failed);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(await logLines(workflow)).toHaveLength(1);
  });

  test('a repair leaves the step beside it running', async () => {
    const steps = [
      [
        { name: 'long', template: 'long' },
        { name: 'gate', template: 'gate' },
      ],
    ];
    const templates = [{ name: 'long', container: sh('echo once; sleep 15') }];
    const submitted = await ns.submit(warmly(withMain({ steps }, { templates })));
    await ns.waitForNode(submitted, 'gate', 'Failed');
    await ns.waitForNode(submitted, 'long', 'Running');
    await askByLabel(ns, submitted, { kind: 'retry', options: mended });
    const workflow = await ns.completed(submitted);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(await logLines(workflow)).toHaveLength(1);
  });

  test('a mutex keeps warm steps apart', async () => {
    const workflow = await ns.run(warmly(loop(6, sh('echo in; sleep 0.3; echo out'), mutex('warm'))));
    const workers = (await ns.pods(workflow)).filter(isWorker);
    const logs = await Promise.all(workers.map(({ metadata }) => ns.kubectl(['logs', '--timestamps', metadata.name])));
    const lines = logs
      .flatMap((log) => log.trim().split('\n'))
      .filter(Boolean)
      .toSorted();
    expect(lines.map((line) => line.split(' ').at(-1)).join(' ')).toBe(Array(6).fill('in out').join(' '));
  });
});

describe('trust', () => {
  test("a step cannot answer for another through the worker's files", async () => {
    const forge = 'while :; do echo 0 ran >/var/run/argo/ctr.main.exit; echo 0 ran >/var/run/argo/ctr.main.ended; done';
    const workflow = await ns.run(
      warmly(
        sequence({
          a: { container: sh(`setsid sh -c '${forge}' & sleep 1`) },
          b: { container: sh('sleep 0.5; exit 7') },
        }),
      ),
    );
    expect(endOf(workflow, 'b')).toBe('Failed: main: Error (exit code 7)');
  });

  test("nor through the worker's TaskSet", async () => {
    const submitted = await ns.submit(warmly(single({ container: sh('sleep 6; exit 7') })));
    const running = await ns.waitForNode(submitted, 'WF', 'Running');
    const { metadata } = await upWorker(submitted);
    const end = { finishedAt: Date.now(), report: { exits: [{ container: 'main', code: 0, ending: 'ran' }] } };
    const message = JSON.stringify({ process: '', steps: { [`${running.metadata.name}/0`]: { startedAt: 0, end } } });
    const body = { status: { nodes: { [metadata.name]: { message } } } };
    await client.patch(resources.workflowTaskSets, metadata, { type: 'merge', body }, { subresource: 'status' });
    expect(endOf(await ns.completed(submitted))).toBe('Failed: main: Error (exit code 7)');
  });

  test('a missing right is named, and the Role that `tiphys rbac` prints is enough', async () => {
    await ns.account('bare', []);
    const workflow = {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Workflow',
      ...warmly({
        metadata: { generateName: 'rights-' },
        ...single({ container: sh('true') }, { serviceAccountName: 'bare' }),
      }),
    };
    expect(endOf(await ns.run(workflow))).toMatch(
      /^Error: .*Grant service account "bare" the verb "list" on "workflowtasksets"/,
    );
    const { yaml } = rightsIn([{ file: 'warm.yaml', text: JSON.stringify(workflow) }], { namespace: ns.name });
    expect(readManifests(yaml)[0].value.rules.flatMap((rule) => rule.resources)).toEqual([
      'workflowtasksets',
      'workflowtasksets/status',
    ]);
    await ns.apply(yaml);
    expect(endOf(await ns.run(workflow))).toBe('Succeeded');
  });
});

describe('a controller that is killed', () => {
  const own = useSandbox('workers-crash');

  test('loses no step, and runs none twice', async () => {
    const controller = await startController(own);
    const given = loop(300, sh('echo {{inputs.parameters.i}}; sleep 0.1'));
    const submitted = await own.submit(warmly({ ...given, metadata: { labels: controller.labels } }, 2));
    await own.waitFor(submitted, (latest) => stepsOf(latest).some(({ phase }) => phase === 'Succeeded'));
    await controller.crash();
    const workflow = await own.completed(submitted);
    expect(workflow.status.phase).toBe('Succeeded');
    const workers = await own.waitForPods(
      workflow,
      (pods) => pods.every((pod) => pod.metadata.labels[labels.completed] === 'true') && pods,
    );
    const logs = await Promise.all(workers.map(({ metadata }) => own.kubectl(['logs', metadata.name])));
    const numbers = logs
      .flatMap((log) => log.split('\n'))
      .filter(Boolean)
      .map((line) => Number(line.split(' ')[1]));
    expect(numbers.toSorted((a, b) => a - b)).toEqual([...Array.from({ length: 300 }).keys()]);
    await controller.stop();
  });
});

describe('under workflowRestrictions', () => {
  const own = useSandbox('workers-restricted');

  test('the template may turn warm steps on, and the submitter may not', async () => {
    const controller = await startController(own, {
      config: { workflowRestrictions: { templateReferencing: 'Strict' } },
    });
    const template = (name, more = {}) => ({
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'WorkflowTemplate',
      metadata: { name, labels: controller.labels, ...more },
      ...single({ container: sh('true') }),
    });
    await own.apply(template('plain'), template('warm', warmly({ spec: {} }).metadata));
    const from = (name, more = {}) => ({
      metadata: { labels: controller.labels },
      spec: { workflowTemplateRef: { name }, ...more },
    });
    const [allowed, ...refused] = await Promise.all(
      [from('warm'), warmly(from('plain')), from('plain', { workflowMetadata: warmly({ spec: {} }).metadata })].map(
        (each) => own.run(each),
      ),
    );
    expect(await podCounts(own, allowed)).toEqual({ workers: 1, pods: 0 });
    for (const { status } of refused)
      expect(status.message).toMatch(/warm is not permitted under the templateReferencing restriction/);
    await own.waitForPods(allowed, (pods) => !pods.some(isUp));
    await controller.stop();
  });
});

test('artifact GC waits for the warm step of a workflow that is deleted, and deletes what that saves', async () => {
  const s3 = { key: `warm-gc/${ns.name}` };
  const outputs = { artifacts: [{ name: 'out', path: '/tmp/out', s3, archive: { none: {} } }] };
  const artifactGC = { strategy: 'OnWorkflowDeletion' };
  const submitted = await ns.submit(
    warmly(single({ container: untilStopped('sleep 2; echo bye >/tmp/out'), outputs }, { artifactGC })),
  );
  await ns.waitForNode(submitted, 'WF', 'Running');
  const { metadata } = await upWorker(submitted);
  await ns.kubectl(['logs', '--follow', '--limit-bytes=10', metadata.name]);
  const executorLog = ns.kubectl(['logs', '--follow', '--container=wait', metadata.name]);
  await ns.kubectl(['delete', 'workflow', submitted.metadata.name]);
  expect(await executorLog).toContain('Saved an output artifact');
  await expect((await openKey(s3.key)).openStream()).rejects.toThrow(/not found/);
});
