import { gzipSync } from 'node:zlib';
import { annotations, isFinished, labels, requestKeys } from '@tiphys/core';
import { expressionLimits } from '@tiphys/expr';
import { countWork } from '@tiphys/expr/testing';
import { createClock, resources, silentLogger } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { expect, test } from 'vitest';
import { SimulatedClient } from './api/client.ts';
import { ApiServer } from './api/server.ts';
import { Timeline } from './timeline.ts';

// The controller's whole loop against workflows that mean it harm. An unhandled rejection fails the run.

const instant = { name: 'instant', suspend: { duration: '0' } };
const specOf = (step: object) => ({
  entrypoint: 'main',
  templates: [{ name: 'main', steps: [[{ name: 'a', template: 'instant', ...step }]] }, instant],
});

/** Runs the workflows for a minute. */
async function control(workflows: Record<string, any>, onTurn = (_phases: Record<string, string>) => {}) {
  const timeline = new Timeline();
  const now = () => timeline.now;
  const server = new ApiServer(now);
  const client = new SimulatedClient(server, {
    name: 'controller',
    carry: async () => {},
    call: async (_, perform) => perform(),
  });
  for (const [name, { metadata, ...rest }] of Object.entries(workflows)) {
    server.create('test', resources.workflows, { metadata: { namespace: 'ns', name, ...metadata }, ...rest });
  }
  const phases = () =>
    Object.fromEntries(server.all(resources.workflows).map(({ metadata, status }) => [metadata.name, status?.phase]));
  const clock = createClock({
    now,
    monotonic: now,
    random: () => 0,
    after: (ms, fire) =>
      timeline.after(ms, () => {
        onTurn(phases());
        fire();
      }),
  });
  const runtime = { executorImage: '', architecture: '', launchers: {} };
  const settings = { config: () => ({}), controllerNamespace: 'ns', agentImage: '', pluginsEnabled: false };
  const stop = new AbortController();
  const controller = runController({ client, clock, logger: silentLogger, runtime, ...settings }, stop.signal);
  timeline.after(60_000, () => timeline.stop());
  await Promise.race([timeline.run(), controller]);
  return phases();
}

test('a workflow of many costly expressions gives the event loop back, and a small one overtakes it', async () => {
  const members = 30;
  const when = "{{=repeat('a', 9000000) == ''}}";
  const costly = { spec: specOf({ withSequence: { count: members }, when }) };
  const workDone = countWork();
  let atLastTurn = 0;
  let mostInOneTurn = 0;
  let whenSmallEnded: number | undefined;
  const phases = await control({ costly, small: { spec: specOf({}) } }, ({ small }) => {
    mostInOneTurn = Math.max(mostInOneTurn, workDone() - atLastTurn);
    atLastTurn = workDone();
    if (small === 'Succeeded') whenSmallEnded ??= workDone();
  });

  const total = workDone();
  expect(phases).toEqual({ costly: 'Succeeded', small: 'Succeeded' });
  expect(total).toBeGreaterThan(6 * expressionLimits.work);
  expect(mostInOneTurn).toBeLessThan(expressionLimits.work);
  expect(whenSmallEnded).toBeLessThan(total);
});

test('a malformed status, label or annotation harms only its own workflow', async () => {
  const spec = specOf({});
  const running = (status: object) => ({ spec, status: { phase: 'Running', ...status } });
  const node = (fields: object) => ({ id: 'x', name: 'x', type: 'Steps', phase: 'Running', ...fields });
  const retry = requestKeys('retry');
  const bad = {
    'no-spec': { spec: null },
    'text-status': { spec, status: 'text' },
    'null-node': running({ nodes: { x: null } }),
    'own-child': running({ nodes: { x: node({ children: ['x', 'absent'], boundaryID: 'x' }) } }),
    'text-children': running({ nodes: { x: node({ children: 7 }) } }),
    'not-gzip': running({ compressedNodes: 'AAAA' }),
    'not-json': running({ compressedNodes: gzipSync('{').toString('base64') }),
    'not-offloaded': running({ offloadNodeStatusVersion: 'absent' }),
    locks: running({ synchronization: { mutex: { holding: [null, 1] }, semaphore: 'text' } }),
    conditions: running({ conditions: 1, startedAt: {} }),
    stored: running({ artifactRepositoryRef: 1, storedWorkflowTemplateSpec: { templates: 1 } }),
    'odd-ttl': { spec: { ...spec, ttlStrategy: 'text', podGC: [] }, status: { phase: 'Failed', finishedAt: 'never' } },
    'odd-run': { spec, metadata: { annotations: { [annotations.run]: '/NaN', [annotations.scheduledTime]: 'x' } } },
    'odd-label': { spec, metadata: { labels: { [labels.phase]: 'x', [labels.cronWorkflow]: '' } } },
    'odd-request': { spec, metadata: { labels: { [retry.label]: '' }, annotations: { [retry.options]: '[null' } } },
  };
  const phases = await control({ ...bad, good: { spec } });
  expect(phases.good).toBe('Succeeded');
  expect(Object.keys(bad).filter((name) => !isFinished(phases[name]))).toEqual([]);
});
