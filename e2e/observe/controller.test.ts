import { annotations, labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { freePort } from '@tiphys/scripts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { otlpReceiver } from '../../packages/telemetry/src/testing/otlp-receiver.ts';
import { Api, client, eventually, useSandbox } from '../support/index.ts';
import { ApiProxy, seriesOf, startLocalController } from './support.ts';

const sandbox = useSandbox('observe');
const proxy = new ApiProxy();
const controllers = [];
const ports = {};
let server, receiver, leader;

async function start(name, env) {
  ports[name] = await freePort();
  const data = { instanceID: sandbox.name, metricsConfig: `port: ${ports[name]}` };
  await client.create(resources.configMaps, { metadata: { namespace: sandbox.name, name }, data });
  // The leader must keep its lease through the outage.
  const lease = { LEADER_ELECTION_LEASE_DURATION: '20m', LEADER_ELECTION_RENEW_DEADLINE: '19m' };
  const controller = await startLocalController(
    { server, namespace: sandbox.name, configMap: name },
    { ...lease, ...env },
  );
  controllers.push(controller);
  return controller;
}

const scrape = async (name = 'leader') =>
  seriesOf((await new Api(`https://127.0.0.1:${ports[name]}`).call('GET /metrics')).text);
const probe = async ({ probes }, path) => {
  const { status, text } = await probes.call(`GET ${path}`);
  return `${status} ${text.trim()}`;
};
const submit = (spec) =>
  sandbox.submit({
    metadata: { labels: { [labels.instanceId]: sandbox.name } },
    spec: { entrypoint: 'main', ...spec },
  });
const metrics = (...each) => ({ prometheus: each.map((metric) => ({ help: 'Help.', ...metric })) });
const byStatus = (name) => ({ name, labels: [{ key: 'status', value: '{{status}}' }], counter: { value: '1' } });

beforeAll(async () => {
  [server, receiver] = [await proxy.listen(), await otlpReceiver('grpc')];
  const intervals = { OTEL_BSP_SCHEDULE_DELAY: '200', OTEL_METRIC_EXPORT_INTERVAL: '3000', HEALTHZ_AGE: '4s' };
  leader = await start('leader', { ...receiver.env, ...intervals });
  await leader.running.printed(/Running workflows/);
});

afterAll(async () => {
  for (const { running } of controllers) running.process.kill('SIGKILL');
  await Promise.all(controllers.map(({ running }) => running.ended));
  receiver[Symbol.dispose]();
});

describe('a controller', { concurrent: false }, () => {
  test('counts and traces each step once, though the workflow is rebuilt on the way', async () => {
    const container = { image: 'busybox', command: ['sh', '-c', 'echo $TRACEPARENT'] };
    const realtime = { name: 'age', gauge: { realtime: true, value: '{{workflow.duration}}' } };
    const submitted = await submit({
      metrics: metrics(byStatus('runs'), realtime),
      synchronization: { mutexes: [{ name: 'm' }] },
      templates: [
        { name: 'main', steps: [[{ name: 'work', template: 'work' }], [{ name: 'wait', template: 'wait' }]] },
        { name: 'work', container, metrics: metrics(byStatus('steps')) },
        { name: 'wait', suspend: {}, metrics: metrics(byStatus('approvals')) },
      ],
    });
    await sandbox.waitForNode(submitted, 'wait', 'Running');
    const held = `locks_held{lock_name="m",namespace="${sandbox.name}",storage="configmap",type="mutex"}`;
    const waiting = await eventually(async () => {
      const series = await scrape();
      expect(series).toMatchObject({ 'steps{status="Succeeded"}': 1, 'gauge{phase="Running"}': 1, [held]: 1 });
      return series;
    });
    await eventually(async () => expect((await scrape()).age).toBeGreaterThan(waiting.age));

    await sandbox.kubectl(['label', 'workflow', submitted.metadata.name, 'workflows.argoproj.io/resume=true']);
    const workflow = await sandbox.completed(submitted);
    await eventually(async () =>
      expect(await scrape()).toMatchObject({
        'steps{status="Succeeded"}': 1,
        'runs{status="Succeeded"}': 1,
        'approvals{status="Succeeded"}': 1,
        age: (Date.parse(workflow.status.finishedAt) - Date.parse(workflow.status.startedAt)) / 1000,
        is_leader: 1,
        [`total_count{namespace="${sandbox.name}",phase="Succeeded"}`]: 1,
        [`pods_total_count{namespace="${sandbox.name}",phase="Succeeded"}`]: 1,
        'k8s_request_total{kind="workflows",status_code="200",verb="Update"}': expect.any(Number),
        'queue_adds_count{queue_name="workflow_queue"}': expect.any(Number),
        'queue_depth_gauge{queue_name="cron_wf_queue"}': 0,
        'log_messages{level="info"}': expect.any(Number),
      }),
    );

    const traceId = workflow.metadata.annotations[annotations.traceId];
    const named = (name) => receiver.spans.filter((span) => span.traceId === traceId && span.name === name);
    await eventually(() => expect(named('workflow')).toHaveLength(1));
    const [step, ...again] = named('node').filter(({ attributes }) => attributes.node_type === 'Pod');
    expect(again).toEqual([]);
    expect((await sandbox.logs(workflow, 'work')).trim()).toBe(`00-${traceId}-${step.spanId}-01`);
    expect(named('create_workflow_pod')[0].parentId).toBe(step.spanId);
    expect(named('persist_updates')[0].parentId).toBe(named('workflow')[0].spanId);
    await eventually(() =>
      expect(receiver.points).toContainEqual({ name: 'runs', labels: { status: 'Succeeded' }, value: 1 }),
    );
  });

  test('says in a workflow why its metric was refused, and keeps the scrape sound', async () => {
    const template = { name: 'main', suspend: { duration: '0' } };
    const submitted = await submit({ metrics: metrics(byStatus('is_leader')), templates: [template] });
    const fault = ({ status }) => status?.conditions?.find(({ type }) => type === 'MetricsError');
    const workflow = await sandbox.waitFor(submitted, fault);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(fault(workflow).message).toContain("metric 'is_leader' was not emitted: its name collides");
    expect(Object.keys(await scrape()).filter((series) => series.startsWith('is_leader'))).toEqual(['is_leader']);
  });

  test('as a second replica is live and ready, and follows an edit of metricsConfig', async () => {
    using overHttp = await otlpReceiver('http/protobuf');
    const second = await start('second', {
      ...overHttp.env,
      OTEL_BSP_SCHEDULE_DELAY: '200',
      ARGO_LOG_FORMAT: 'text',
    });
    await second.running.printed(/^time=\S+ level=info msg="Serving metrics"/m);
    expect([await probe(second, '/healthz'), await probe(second, '/readyz')]).toEqual(['200 ok', '200 ok']);
    await eventually(async () => expect(await scrape('second')).toMatchObject({ is_leader: 0, workflow_share: 0.5 }));
    await eventually(async () => expect(await scrape()).toMatchObject({ is_leader: 1, workflow_share: 0.5 }));

    const metricsConfig = `{port: ${ports.second}, secure: false, path: /m, modifiers: {is_leader: {disabled: true}}}`;
    const patch = { type: 'merge', body: { data: { metricsConfig } } };
    await client.patch(resources.configMaps, { namespace: sandbox.name, name: 'second' }, patch);
    const { text } = await eventually(() => new Api(`http://127.0.0.1:${ports.second}`).call('GET /m'));
    expect(text).toContain('argo_workflows_version{');
    expect(text).not.toContain('is_leader');

    await eventually(() => expect(overHttp.spans).toMatchObject([{ name: 'startup_controller' }]));
    second.running.process.kill('SIGTERM');
    expect((await second.running.ended).code).toBe(0);
    await eventually(async () => expect(await scrape()).toMatchObject({ is_leader: 1, workflow_share: 1 }));
  });

  test('is stuck when its watch brings nothing, but not when the API server is down', async () => {
    await eventually(async () => expect(await probe(leader, '/healthz')).toBe('200 ok'));
    proxy.state = 'deaf';
    const { metadata } = await submit({ templates: [{ name: 'main', suspend: {} }] });
    const missed = `the watch of workflows has missed ${sandbox.name}/${metadata.name}`;
    await eventually(async () => expect(await probe(leader, '/healthz')).toMatch(new RegExp(`^503 .*${missed}`, 's')));

    proxy.goDown();
    await eventually(async () => expect(await probe(leader, '/healthz')).toBe('200 ok'));
  });
});
