import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { client, controllerPods, eventually, installedApi, systemNamespace, useSandbox } from '../support/index.ts';
import { seriesOf } from './support.ts';

const sandbox = useSandbox('scrape');

test("the installed controller serves a step's output as a metric, over TLS on port 9090", async () => {
  const labels = [{ key: 'in', value: '{{workflow.namespace}}' }];
  const metric = { name: 'score', help: 'Help.', labels, histogram: { value: '{{outputs.result}}', buckets: [1, 5] } };
  const main = {
    name: 'main',
    container: { image: 'busybox', command: ['echo', '2.5'] },
    metrics: { prometheus: [metric] },
  };
  await sandbox.run({ spec: { entrypoint: 'main', templates: [main] } });

  await eventually(async () => {
    const installed = (await controllerPods()).filter(({ metadata }) => metadata.labels?.app === 'workflow-controller');
    const scrapes = installed.map(async ({ metadata }) => {
      const path = `/api/v1/namespaces/${systemNamespace}/pods/https:${metadata.name}:9090/proxy/metrics`;
      return text(await client.stream({ path }));
    });
    expect(seriesOf((await Promise.all(scrapes)).join(''))).toMatchObject({
      [`score_bucket{in="${sandbox.name}",le="1"}`]: 0,
      [`score_bucket{in="${sandbox.name}",le="5"}`]: 1,
      [`score_sum{in="${sandbox.name}"}`]: 2.5,
    });
  });
});

test('the server counts calls over REST and gRPC by their status, refused ones too', async () => {
  const api = installedApi.as(await sandbox.account('scraper', []));
  const count = async (method, code) => {
    const labels = `grpc_code="${code}",grpc_method="${method}",grpc_service="workflowtemplate.WorkflowTemplateService"`;
    return (
      seriesOf((await api.call('GET /metrics')).text)[`grpc_server_handled_total{${labels},grpc_type="unary"}`] ?? 0
    );
  };
  const counts = () =>
    Promise.all([count('GetWorkflowTemplate', 'Unauthenticated'), count('ListWorkflowTemplates', 'PermissionDenied')]);
  const before = await counts();
  await installedApi.call(`GET /api/v1/workflow-templates/${sandbox.name}/none`);
  await api.argo(sandbox.name).attempt(['template', 'list']);
  expect((await counts()).map((after, index) => after > before[index])).toEqual([true, true]);
});
