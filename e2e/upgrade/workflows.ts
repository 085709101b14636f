import { randomBytes } from 'node:crypto';
import type { Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect } from 'vitest';
import { gone, isArchived } from '../database/support.ts';
import { fromFile, receiving, sequence as inTurn, sh } from '../steps/templates.ts';
import { client, eventually } from '../support/index.ts';
import { madeBy } from '../support/survive/resources.ts';
import { http, pod, resource, sequence, withOutput } from '../support/survive/workflows.ts';
import type { Installation } from './installation.ts';

/** Where the steps wait that run while the engine is replaced. */
export const gate = 'replaced';
export const noise = randomBytes(75_000).toString('base64');

const make = {
  container: sh(
    'mkdir -p /out/folder/deep; echo packed >/out/file; echo loose >/out/folder/deep/file; printf made >/out/word',
  ),
  outputs: {
    parameters: [fromFile('word', '/out/word')],
    artifacts: [
      { name: 'file', path: '/out/file' },
      { name: 'folder', path: '/out/folder', archive: { none: {} } },
    ],
  },
};
const artifacts = receiving({ from: 'make.file', path: '/in/file' }, { from: 'make.folder', path: '/in/folder' });
const use = {
  arguments: {
    ...artifacts.arguments,
    parameters: [{ name: 'word', value: '{{steps.make.outputs.parameters.word}}' }],
  },
  inputs: { ...artifacts.inputs, parameters: [{ name: 'word' }] },
  container: sh(
    '[ "{{inputs.parameters.word}} $(cat /in/file) $(cat /in/folder/deep/file)" = "{{workflow.parameters.want}} packed loose" ]',
  ),
};
const wanting = (value: string) => ({ arguments: { parameters: [{ name: 'want', value }] } });
const named = (name: string, workflow: { spec: object }) => ({ metadata: { name }, ...workflow });

const fill = {
  name: 'fill',
  arguments: { parameters: [{ name: 'noise', value: noise }] },
  withSequence: { count: '20' },
  template: { inputs: { parameters: [{ name: 'noise' }] }, suspend: { duration: '0' } },
};

const workflows = [
  sequence('running', [
    withOutput(pod('first')),
    [withOutput(pod('held', gate)), pod('plain', gate), http('call', gate), resource('make', gate)],
    withOutput(pod('next')),
  ]),
  sequence('offloaded', [fill, pod('held', gate), pod('next')]),
  named('suspended', inTurn({ make, approve: { suspend: {} }, use }, wanting('made'))),
  named('failed', inTurn({ make, use }, wanting('another'))),
  named('archived', inTurn({ make, use }, wanting('made'))),
];

/** Brings a workflow into the state that each one's name gives. The archived one is deleted from the cluster. */
export async function leaveWorkflows(installation: Installation): Promise<{ failed: Workflow; archived: Workflow }> {
  const { home, ledger } = installation;
  for (const workflow of workflows) await installation.submit(workflow);
  await ledger.waitForArrival('running.held', 'running.plain', 'running.call', 'offloaded.held');
  await eventually(async () => expect(await madeBy(home, 'running')).toHaveLength(1));
  await home.waitFor('offloaded', ({ status }) => status?.offloadNodeStatusVersion && status.progress === '20/21');
  await home.waitForNode('suspended', 'approve', 'Running');
  const [failed, archived] = await Promise.all([
    home.waitFor('failed', isArchived),
    home.waitFor('archived', isArchived),
  ]);
  expect([failed.status?.phase, archived.status?.phase]).toEqual(['Failed', 'Succeeded']);
  await client.delete(resources.workflows, archived.metadata);
  await gone(home, 'archived');
  return { failed, archived };
}

/** No pod of `running` or `offloaded` has run twice, and the resource was made once. */
export async function expectEachStepOnce({ home, ledger }: Installation): Promise<void> {
  // A new agent calls again.
  const arrivals = (await ledger.arrivals()).filter((step) => step !== 'running.call');
  expect(arrivals).toEqual([
    'offloaded.held',
    'offloaded.next',
    'running.first',
    'running.held',
    'running.next',
    'running.plain',
  ]);
  expect(await madeBy(home, 'running')).toEqual(['running.make']);
}
