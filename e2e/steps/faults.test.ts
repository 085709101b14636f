import { resources } from '@tiphys/kube';
import { describe, expect, test } from 'vitest';
import { client, outputOf, useSandbox } from '../support/index.ts';
import { startStoppable } from './stopping.ts';
import { bucket, storedText } from './store.ts';
import { busybox, endOf, fromFile, sh, single, untilStopped } from './templates.ts';

const ns = useSandbox('faults');
const loading = (s3) => single({ inputs: { artifacts: [{ name: 'in', path: '/in', s3 }] }, container: sh('echo ran') });
const outputs = { parameters: [fromFile('out', '/tmp/out')] };
/** The kubelet kills a container whose liveness probe fails, here once the container has made this file. */
const killedOnce = (file) => ({
  livenessProbe: {
    exec: { command: ['sh', '-c', `[ ! -e ${file} ]`] },
    periodSeconds: 1,
    timeoutSeconds: 30,
    failureThreshold: 1,
    terminationGracePeriodSeconds: 1,
  },
});

describe('the step ends with the cause of', () => {
  test.each([
    [
      'a missing input',
      loading({ key: 'no/such/key' }),
      /^Error: artifact in failed to load: .*no\/such\/key.*not found/,
    ],
    [
      'a missing Secret',
      loading({ ...bucket, key: 'k', accessKeySecret: { name: 'absent', key: 'id' } }),
      /^Error: .*Secret "absent" has no key "id"/,
    ],
    // Nothing listens on the pod's own loopback.
    ['an unreachable store', loading({ ...bucket, endpoint: '127.0.0.1:9', key: 'k' }), /^Error: .*ECONNREFUSED/],
    [
      'a missing output',
      single({ container: sh('true'), outputs }),
      /^Error: output parameter out: \/tmp\/out: no such file/,
    ],
    [
      'a missing command',
      single({ container: { ...busybox, command: ['no-such'] }, outputs }),
      /^Failed: main: Error \(exit code 127\): cannot run "no-such"/,
    ],
    [
      'a killed executor',
      single({
        container: untilStopped(),
        outputs,
        podSpecPatch: JSON.stringify({ containers: [{ name: 'wait', ...killedOnce('/var/run/argo/gate') }] }),
      }),
      /^Error: wait: the executor ended without reporting.*exit code 137/,
    ],
    [
      'a killed launcher',
      single({ container: sh('trap "" TERM; touch /tmp/out; sleep 300', killedOnce('/tmp/out')), outputs }),
      /^Failed: main: Error \(exit code 137\)/,
    ],
  ])('%s', async (_, source, end) => {
    expect(endOf(await ns.run(source))).toMatch(end);
  });

  test('a wrong credential, which reaches no log and no status', async () => {
    const marker = 'wrong-credential-marker';
    await ns.apply({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'wrong' }, stringData: { both: marker } });
    const wrong = { name: 'wrong', key: 'both' };
    const workflow = await ns.run(loading({ ...bucket, key: 'k', accessKeySecret: wrong, secretKeySecret: wrong }));
    expect(endOf(workflow)).toMatch(/^Error: artifact in failed to load: .*access denied/);
    const log = await ns.logs(workflow, 'WF', 'init');
    expect(log).toContain('access denied');
    expect(JSON.stringify([workflow, await ns.podOf(workflow, 'WF'), log])).not.toContain(marker);
  });

  test('an eviction, though the command exits 0', async () => {
    const workflow = await startStoppable(ns, single({ container: untilStopped('echo cut >/tmp/out'), outputs }));
    const { name } = workflow.metadata;
    const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } };
    await client.request({ method: 'POST', path: `/api/v1/namespaces/${ns.name}/pods/${name}/eviction`, body });
    expect(endOf(await ns.completed(workflow))).toMatch(/^Error: pod deleted: EvictionByEvictionAPI/);
  });
});

describe('a running command gets SIGTERM and its grace period, and keeps its log and outputs, on', () => {
  const template = { container: untilStopped('sleep 1; echo tidied | tee /tmp/out'), outputs };

  test.each([
    ['stop', { shutdown: 'Stop' }, /^Failed: .*Stop/],
    ['terminate', { shutdown: 'Terminate' }, /^Failed: .*Terminate/],
    ['a deadline', { activeDeadlineSeconds: 1 }, /^Failed: .*deadline/],
  ])('%s', async (_, spec, end) => {
    const started = await startStoppable(ns, single(template, { archiveLogs: true }));
    await client.patch(resources.workflows, started.metadata, { type: 'merge', body: { spec } });
    const workflow = await ns.completed(started);
    expect(endOf(workflow)).toMatch(end);
    expect(outputOf(workflow, 'WF', 'out')).toBe('tidied');
    expect(await ns.logs(workflow, 'WF')).toBe('started\ntidied\n');
    expect(await storedText(workflow, 'WF', 'main-logs')).toBe('started\ntidied\n');
  });
});
