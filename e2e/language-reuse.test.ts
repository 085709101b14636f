import { randomUUID } from 'node:crypto';
import { labels } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { fromFile, sh } from './steps/templates.ts';
import { client, nodeOf, outputOf, systemNamespace, useSandbox } from './support/index.ts';
import { askByLabel } from './support/requests.ts';
import { inTurn, withMain } from './support/specs.ts';

const sandbox = useSandbox('reuse');

const applyTemplate = (name, { spec }) =>
  sandbox.apply({ apiVersion: 'argoproj.io/v1alpha1', kind: 'WorkflowTemplate', metadata: { name }, spec });

test('a memoized step runs once for each key, until its entry is too old', async ({ onTestFinished }) => {
  const cache = { namespace: systemNamespace, name: `cache-${randomUUID()}` };
  onTestFinished(() => unlessNotFound(client.delete(resources.configMaps, cache)));
  const run = (key) =>
    sandbox.run(
      withMain({
        memoize: { key, maxAge: '1h', cache: { configMap: { name: cache.name } } },
        container: sh('echo -n {{workflow.name}} > /tmp/by'),
        outputs: { parameters: [fromFile('by', '/tmp/by')] },
      }),
    );
  const madeBy = (workflow) => outputOf(workflow, 'WF', 'by');

  const first = await run('a');
  const [again, other] = await Promise.all([run('a'), run('b')]);
  expect([first, again, other].map(madeBy)).toEqual([first, first, other].map(({ metadata }) => metadata.name));
  expect(nodeOf(again, 'WF').memoizationStatus).toEqual({ hit: true, key: 'a', cacheName: cache.name });
  expect(await sandbox.pods(again)).toEqual([]);

  const { data } = await client.get(resources.configMaps, cache);
  const aged = JSON.stringify({ ...JSON.parse(data.a), creationTimestamp: '2020-01-01T00:00:00Z' });
  await client.patch(resources.configMaps, cache, { type: 'merge', body: { data: { a: aged } } });
  const afresh = await run('a');
  expect(madeBy(afresh)).toBe(afresh.metadata.name);
});

test.for([
  ['workflowTemplateRef', (name) => ({ spec: { workflowTemplateRef: { name } } })],
  ['templateRef', (name) => withMain({ steps: [[{ name: 'call', templateRef: { name, template: 'main' } }]] })],
])('editing a template does not affect a workflow that runs it by %s', async ([field, workflowOf]) => {
  const name = field.toLowerCase();
  const version = (value) =>
    withMain(inTurn({ hold: 'hold', later: 'later' }), {
      templates: [{ name: 'later', inputs: { parameters: [{ name: 'version', value }] }, suspend: { duration: '0' } }],
    });
  await applyTemplate(name, version('old'));
  const started = await sandbox.waitForNode(await sandbox.submit(workflowOf(name)), 'hold', 'Running');
  await applyTemplate(name, version('new'));
  const newer = await sandbox.waitForNode(await sandbox.submit(workflowOf(name)), 'hold', 'Running');
  await client.delete(resources.workflowTemplates, { namespace: sandbox.name, name });

  const ended = await Promise.all(
    [started, newer].map(async (each) => sandbox.completed(await askByLabel(sandbox, each, { kind: 'resume' }))),
  );
  expect(ended.map((workflow) => nodeOf(workflow, 'later').inputs.parameters[0].value)).toEqual(['old', 'new']);
});

test('the last success of a template gives the estimated durations', async () => {
  await applyTemplate(
    'timed',
    withMain(inTurn({ nap: 'nap' }), { templates: [{ name: 'nap', suspend: { duration: '2s' } }] }),
  );
  const workflow = {
    metadata: { labels: { [labels.workflowTemplate]: 'timed' } },
    spec: { workflowTemplateRef: { name: 'timed' } },
  };
  const secondsOf = ({ startedAt, finishedAt }) => (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000;

  const first = await sandbox.run(workflow);
  const second = await sandbox.run(workflow);
  expect(first.status.estimatedDuration).toBeUndefined();
  expect(second.status.estimatedDuration).toBe(secondsOf(first.status));
  expect(nodeOf(second, 'nap').estimatedDuration).toBe(secondsOf(nodeOf(first, 'nap')));
});
