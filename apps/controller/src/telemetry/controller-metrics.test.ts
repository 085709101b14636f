import { manualClock } from '@tiphys/kube/testing';
import { Metrics, prometheusText } from '@tiphys/telemetry';
import { expect, test } from 'vitest';
import { measureController } from './controller-metrics.ts';

/** A cache of one object, which goes through the given states. */
function cache() {
  const handlers = [];
  let current;
  return {
    list: () => (current ? [current] : []),
    onChange: (handler) => handlers.push(handler),
    show(...states) {
      for (const state of states) {
        const object = { metadata: { namespace: 'ns' }, ...state };
        for (const handler of handlers) handler({ type: current ? 'modified' : 'added', object, old: current });
        current = object;
      }
    },
  };
}

function leader() {
  const [metrics, workflows, pods, lost] = [new Metrics(), cache(), cache(), new AbortController()];
  const telemetry = measureController({ metrics, clock: manualClock(), config: () => ({}) });
  telemetry.working({ workflows, pods }, undefined, lost.signal);
  const lines = async (name) =>
    (await prometheusText(metrics, ''))
      .split('\n')
      .filter((line) => line.split(/[{ ]/)[0] === name)
      .map((line) => line.slice(name.length).trim());
  return { telemetry, workflows, pods, lost, lines };
}

test("a template's workflow is counted once in each phase", async () => {
  const { workflows, lines } = leader();
  const metadata = { namespace: 'ns', labels: { 'workflows.argoproj.io/cluster-workflow-template': 't' } };
  const ended = { phase: 'Failed', startedAt: '2030-01-01T00:00:00Z', finishedAt: '2030-01-01T00:00:07Z' };
  workflows.show(
    ...[undefined, { phase: 'Running' }, { phase: 'Running' }, ended, ended].map((status) => ({ metadata, status })),
  );
  expect(await lines('total_count')).toEqual([
    '{namespace="ns",phase="Running"} 1',
    '{namespace="ns",phase="Failed"} 1',
  ]);
  expect(await lines('workflowtemplate_runtime_sum')).toEqual(['{cluster_scope="true",name="t",namespace="ns"} 7']);
  expect(await lines('gauge')).toContain('{phase="Failed"} 1');
});

test('a controller that no longer leads shows no gauge of the cluster', async () => {
  const { lost, lines } = leader();
  lost.abort();
  expect([await lines('is_leader'), await lines('gauge'), await lines('pods_gauge')]).toEqual([['0'], [], []]);
});

test('a pod ends with its containers, and each reason to wait is counted once', async () => {
  const { pods, lines } = leader();
  const pod = (phase, state) => ({ status: { phase, containerStatuses: [{ state }] } });
  const waiting = ['ErrImagePull', 'ErrImagePull', 'PodInitializing'].map((reason) =>
    pod('Pending', { waiting: { reason } }),
  );
  pods.show(...waiting, ...['Running', 'Failed'].map((phase) => pod(phase, { terminated: { exitCode: 1 } })));
  expect(await lines('pod_pending_count')).toEqual(['{namespace="ns",reason="ErrImagePull"} 1']);
  expect(await lines('pods_total_count')).toEqual([
    '{namespace="ns",phase="Pending"} 1',
    '{namespace="ns",phase="Failed"} 1',
  ]);
});

test('a lost pod is counted with its cause', async () => {
  const { telemetry, lines } = leader();
  const { recordPodLoss } = telemetry.forWorkflow({ namespace: 'ns' }, new AbortController().signal);
  recordPodLoss({ kind: 'restarted', message: 'Evicted: The node had condition: [DiskPressure].' });
  recordPodLoss({ kind: 'missing', nodePhase: 'Running', ageMs: 60_000 });
  expect(await lines('pod_restarts_total')).toEqual(['{condition="DiskPressure",namespace="ns",reason="Evicted"} 1']);
  expect(await lines('pod_missing')).toEqual(['{node_phase="Running",recently_started="false"} 1']);
});

test('locks are read from the status, and a malformed one is passed over', async () => {
  const { workflows, lines } = leader();
  const semaphore = 'ns/ConfigMap/limits/db';
  const holding = (...holders) => ({
    status: { synchronization: { semaphore: { holding: [{ semaphore, holders }], waiting: [{ semaphore }] } } },
  });
  workflows.show(holding('a'), holding('a', 'b'), holding('b', 'c'));
  const labels = '{lock_name="limits/db",namespace="ns",storage="configmap",type="semaphore"}';
  expect(await Promise.all(['locks_taken_total', 'locks_held', 'locks_pending'].map(lines))).toEqual([
    [`${labels} 3`],
    [`${labels} 2`],
    [`${labels} 1`],
  ]);
  workflows.show({ status: { synchronization: { mutex: { holding: 7 } } } });
  expect(await lines('locks_held')).toEqual([]);
});

test("a CronWorkflow's overlap is counted once a slot, and its fault when it appears", async () => {
  const { telemetry, lines } = leader();
  const cron = { metadata: { name: 'c', namespace: 'ns', uid: 'u' }, spec: { concurrencyPolicy: 'Forbid' } };
  for (const slot of [1, 1, 2]) telemetry.cronOverlapped(cron, slot);
  const status = { conditions: [{ type: 'SpecError', message: 'bad' }] };
  telemetry.cronStatusStored(cron, status);
  telemetry.cronStatusStored({ ...cron, status }, status);
  expect(await lines('cronworkflows_concurrencypolicy_triggered')).toEqual([
    '{concurrency_policy="Forbid",name="c",namespace="ns"} 2',
  ]);
  expect(await lines('error_count')).toEqual(['{cause="CronWorkflowSpecError"} 1']);
  for (const count of [3, 1]) telemetry.cronMissed(cron, count);
  expect(await lines('cronworkflows_missed_total')).toEqual(['{name="c",namespace="ns"} 4']);
});
