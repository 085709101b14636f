import { annotations, answerTo, labels, requestKeys } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { client, useSandbox, watchUntil } from './support/index.ts';
import { askByLabel } from './support/requests.ts';
import { withMain } from './support/specs.ts';

const sandbox = useSandbox('answers');

const running = async () => sandbox.waitForNode(await sandbox.submit(withMain({ suspend: {} })), 'WF', 'Running');
const stopped = async () => sandbox.completed(await askByLabel(sandbox, await running(), { kind: 'stop' }));
// Archiving changes its label at any moment.
const contentOf = ({ spec, status, metadata }) => ({
  spec,
  status,
  labels: { ...metadata.labels, [labels.archivingStatus]: undefined },
});
const runsOf = ({ metadata }) => metadata.annotations[annotations.run].split('/')[1];

test.for([
  { given: running, kind: 'retry', says: 'Cannot retry a workflow in phase Running' },
  { given: stopped, kind: 'stop', says: 'cannot shutdown a completed workflow' },
  { given: stopped, kind: 'suspend', says: 'cannot suspend completed workflows' },
  { given: stopped, kind: 'retry', options: '{"parameters": [', says: 'retry-options is not JSON' },
  { given: stopped, kind: 'retry', options: '["code=0"]', says: 'retry-options: must be a map' },
  { given: stopped, kind: 'retry', options: { parameter: ['code=0'] }, says: '"parameters"' },
  { given: stopped, kind: 'retry', options: { parameters: ['code'] }, says: 'NAME=VALUE' },
  {
    given: stopped,
    kind: 'retry',
    options: { restartSuccessful: true, nodeFieldSelector: 'nmae=a' },
    says: 'no field "nmae"',
  },
  {
    given: running,
    kind: 'stop',
    options: { nodeFieldSelector: 'displayName=other' },
    says: 'no suspend nodes matching',
  },
  { given: running, kind: 'set', options: { message: 'for nobody' }, says: 'use a node field selector' },
  {
    given: running,
    kind: 'set',
    options: { nodeFieldSelector: 'phase=Running', phase: 'Done' },
    says: 'invalid phase',
  },
])('a refused $kind changes nothing and says: $says', async ({ given, kind, options, says }) => {
  const before = await given();
  const after = await askByLabel(sandbox, before, { kind, options });
  expect(contentOf(after)).toEqual(contentOf(before));
  expect(after.metadata.annotations).not.toHaveProperty([requestKeys(kind).options]);
  expect(answerTo(after, kind)).toMatchObject({ applied: false, message: expect.stringContaining(says) });

  const selection = {
    namespace: sandbox.name,
    fieldSelector: `involvedObject.name=${before.metadata.name},reason=RequestRefused`,
  };
  const event = await watchUntil(resources.events, selection, ([first]) => first);
  expect(event).toMatchObject({ type: 'Warning', message: expect.stringContaining(says) });
});

test('an answer echoes the id, and a request for another UID is dropped', async () => {
  const before = await running();
  const dropped = await askByLabel(sandbox, before, { kind: 'stop', options: { id: 'old', uid: 'another' } });
  expect(contentOf(dropped)).toEqual(contentOf(before));
  expect(answerTo(dropped, 'stop')).toBeUndefined();

  const { uid } = before.metadata;
  expect(answerTo(await askByLabel(sandbox, before, { kind: 'stop', options: { id: 'new', uid } }), 'stop')).toEqual({
    id: 'new',
    uid,
    applied: true,
  });
});

test('of a stop and a retry in one patch, the stop comes first', async () => {
  const both = [{ kind: 'retry' }, { kind: 'stop' }];
  const outcomes = (workflow) => both.map(({ kind }) => answerTo(workflow, kind).applied);

  const ending = await askByLabel(sandbox, await running(), ...both);
  expect(outcomes(ending)).toEqual([false, true]);
  const restarted = await askByLabel(sandbox, await sandbox.completed(ending), ...both);
  expect(outcomes(restarted)).toEqual([true, false]);
  expect(runsOf(await sandbox.waitForNode(restarted, 'WF', 'Running'))).toBe('1');
});

test('many retries at once make one new run', async () => {
  const { metadata } = await stopped();
  const body = { metadata: { labels: { [requestKeys('retry').label]: 'true' } } };
  await Promise.all(
    Array.from({ length: 10 }, () => client.patch(resources.workflows, metadata, { type: 'merge', body })),
  );
  const isAnswered = (workflow) =>
    !workflow.metadata.labels[requestKeys('retry').label] && workflow.status.phase === 'Running';
  expect(runsOf(await sandbox.waitFor(metadata.name, isAnswered))).toBe('1');
});
