import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { sh } from '../steps/templates.ts';
import { startServer } from '../support/agent/fixtures.ts';
import { startController } from '../support/controller.ts';
import { client, eventually, systemNamespace, useSandbox, watchUntil } from '../support/index.ts';

const ns = useSandbox('notify');

/** Logs each call. It refuses those to /slack until /open has been called. */
const receiver = `require('http').createServer(async (request, response) => {
  const body = JSON.parse(await require('stream/consumers').text(request));
  const status = request.url === '/slack' && !global.isOpen ? 503 : 200;
  if (request.url === '/open') global.isOpen = true;
  else console.log(JSON.stringify({ path: request.url, status, headers: request.headers, body }));
  response.writeHead(status).end();
}).listen(8080)`;

test('notifications outlast a service that is down, their workflow and the controller', async () => {
  const url = await startServer(ns, 'receiver', receiver);
  const { uid } = (await client.get(resources.namespaces, { name: ns.name })).metadata;
  const ownerReferences = [{ apiVersion: 'v1', kind: 'Namespace', name: ns.name, uid }];
  await client.create(resources.secrets, {
    metadata: { namespace: systemNamespace, name: ns.name, ownerReferences },
    stringData: { url: `${url}/slack\n`, token: 'Bearer x' },
  });
  const services = {
    chat: { format: 'slack', urlSecret: { name: ns.name, key: 'url' } },
    bus: {
      format: 'cloudevents',
      url: `${url}/bus`,
      headers: [{ name: 'Authorization', valueSecret: { name: ns.name, key: 'token' } }],
    },
  };
  const controller = await startController(ns, {
    config: { notifications: { url: 'https://ui.example.com', services } },
  });
  const calls = async (path) =>
    (await ns.kubectl(['logs', 'receiver']))
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line))
      .filter((call) => call.path === path);
  const subscribe = 'notifications.argoproj.io/subscribe';
  const steps = [
    [{ name: 'approve', inline: { suspend: {} } }],
    [{ name: 'deploy', inline: { container: sh('exit 3') } }],
  ];
  await ns.apply({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'WorkflowTemplate',
    metadata: { name: 'release', annotations: { [`${subscribe}.on-failed.chat`]: 'ops' } },
    spec: { entrypoint: 'main', ttlStrategy: { secondsAfterCompletion: 0 }, templates: [{ name: 'main', steps }] },
  });
  const metadata = {
    name: 'release',
    labels: controller.labels,
    annotations: { [`${subscribe}.bus`]: '', [`${subscribe}.on-waiting.buss`]: '' },
  };
  await ns.submit({ metadata, spec: { workflowTemplateRef: { name: 'release' } } });
  try {
    await eventually(async () => expect(await calls('/bus')).toHaveLength(1), { timeoutMs: 60_000 });
    await ns.kubectl(['label', 'wf', 'release', 'workflows.argoproj.io/resume=true']);
    await watchUntil(resources.workflows, { namespace: ns.name }, (left) => left.length === 0);
    await eventually(async () => expect((await calls('/slack')).length).toBeGreaterThan(0), { timeoutMs: 60_000 });
    await eventually(async () => expect(await calls('/bus')).toHaveLength(2));
    const messages = await watchUntil(
      resources.events,
      { namespace: ns.name, fieldSelector: 'reason=NotificationFailed' },
      (events) => events.length === 2 && events.map(({ message }) => message),
    );
    expect(messages.toSorted()).toEqual([
      expect.stringContaining('"chat": it answered with status 503'),
      expect.stringContaining('Did you mean "bus"?'),
    ]);
    await controller.crash();
    await ns.kubectl([
      'exec',
      'receiver',
      '--',
      'node',
      '-e',
      `fetch('http://127.0.0.1:8080/open', {method: 'POST', body: '0'})`,
    ]);
    await eventually(async () => expect((await calls('/slack')).at(-1).status).toBe(200), { timeoutMs: 120_000 });
  } finally {
    await controller.stop();
  }

  const slack = await calls('/slack');
  expect(new Set(slack.map(({ headers }) => headers['idempotency-key'])).size).toBe(1);
  expect(slack[0].body).toEqual({
    channel: 'ops',
    text: expect.stringMatching(
      /^<https:\/\/ui.example.com\/workflows\/.*nodeId=.*> failed.\nStep deploy: .*exit code 3/,
    ),
  });
  const [waiting, failed] = await calls('/bus');
  expect(waiting.body).toMatchObject({
    specversion: '1.0',
    type: 'io.argoproj.workflow.waiting',
    data: { step: { name: 'approve' } },
  });
  expect(failed.body).toMatchObject({
    type: 'io.argoproj.workflow.failed',
    subject: 'release',
    data: { step: { name: 'deploy' } },
  });
  expect(failed.headers).toMatchObject({ authorization: 'Bearer x', 'idempotency-key': `"${failed.body.id}"` });
});
