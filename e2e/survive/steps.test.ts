import { beforeAll, expect, test } from 'vitest';
import { runningAgent } from '../support/agent/fixtures.ts';
import { eventually, nodeOf, phasesOf, useSandbox } from '../support/index.ts';
import { breakWebhook, denial, denyPods, expectPending, webhookFailure } from '../support/survive/admission.ts';
import { evict, kill } from '../support/survive/faults.ts';
import { Ledger } from '../support/survive/ledger.ts';
import { madeBy, openResources, rights } from '../support/survive/resources.ts';
import { http, pod, resource, retriedPod, sequence, withOutput } from '../support/survive/workflows.ts';

const sandbox = useSandbox('survive', { rights });
let ledger;

beforeAll(async () => {
  [ledger] = await Promise.all([Ledger.start(sandbox.name), denyPods(sandbox.name, 'unwelcome')]);
});

const submit = (workflow) => sandbox.submit(ledger.witness(workflow));

const killExecutor = (victim) => kill(victim, 'wait');
const killMain = (victim) => kill(victim, 'main');

test.each([
  { name: 'evicted', fault: evict, step: retriedPod('work'), message: /^pod deleted: EvictionByEvictionAPI/ },
  { name: 'executor-killed', fault: killExecutor, step: withOutput(retriedPod('work')), message: /^wait: .*137/ },
])('$name: the attempt ends in Error, and the retry strategy makes another', async ({ name, fault, step, message }) => {
  await submit(sequence(name, [step]));
  await ledger.waitForArrival(`${name}.work0`);
  await fault((await sandbox.pods(name))[0]);

  const done = await sandbox.completed(name);
  expect(phasesOf(done)).toEqual({
    WF: 'Succeeded',
    work: 'Succeeded',
    'work(0)': 'Error',
    'work(1)': 'Succeeded',
  });
  expect(nodeOf(done, 'work(0)').message).toMatch(message);
  expect(await ledger.arrivalsOf(name)).toEqual([`${name}.work0`, `${name}.work1`]);
});

test.each([
  { name: 'evicted-for-good', fault: evict, step: pod('work', 'never'), phase: 'Error' },
  { name: 'executor-killed-for-good', fault: killExecutor, step: withOutput(pod('work', 'never')), phase: 'Error' },
  { name: 'step-killed', fault: killMain, step: pod('work', 'never'), phase: 'Failed' },
])('$name: with no retry strategy, the step does not run again', async ({ name, fault, step, phase }) => {
  await submit(sequence(name, [step, pod('next')]));
  await ledger.waitForArrival(`${name}.work`);
  await fault((await sandbox.pods(name))[0]);

  expect(phasesOf(await sandbox.completed(name))).toEqual({ WF: 'Failed', work: phase });
  expect(await ledger.arrivalsOf(name)).toEqual([`${name}.work`]);
});

test.each([
  { name: 'agent-killed', fault: killMain },
  { name: 'agent-evicted', fault: evict },
])('$name: the next agent calls again, and creates nothing twice', async ({ name, fault }) => {
  const submitted = await submit(sequence(name, [[http('call', name), resource('make', name)]]));
  await Promise.all([ledger.waitForArrival(`${name}.call`), sandbox.waitForNode(name, 'make', 'Running')]);
  await eventually(async () => expect(await madeBy(sandbox, name)).toHaveLength(1));
  await fault(await runningAgent(sandbox, submitted));
  await eventually(async () => expect(await ledger.arrivalsOf(name)).toHaveLength(2));
  await Promise.all([ledger.open(name), openResources(sandbox, name)]);

  expect(phasesOf(await sandbox.completed(name))).toEqual({ WF: 'Succeeded', call: 'Succeeded', make: 'Succeeded' });
  expect(await madeBy(sandbox, name)).toEqual([`${name}.make`]);
});

test.each([
  { name: 'step-denied', step: pod('work') },
  { name: 'agent-denied', step: http('work', 'open') },
])("$name: the step ends in Error, in the policy's words", async ({ name, step }) => {
  await submit(sequence(name, [step], { podMetadata: { labels: { unwelcome: 'yes' } } }));

  const done = await sandbox.completed(name);
  expect(phasesOf(done)).toEqual({ WF: 'Failed', work: 'Error' });
  expect(nodeOf(done, 'work').message).toContain(denial);
  expect(await ledger.arrivalsOf(name)).toEqual([]);
});

test('a step waits for an admission webhook that is down', async () => {
  const removeWebhook = await breakWebhook(sandbox.name, 'vetted');
  await submit(sequence('vetted', [pod('work')], { podMetadata: { labels: { vetted: 'yes' } } }));
  await expectPending(sandbox, 'vetted', webhookFailure);
  await removeWebhook();

  expect(phasesOf(await sandbox.completed('vetted'))).toEqual({ WF: 'Succeeded', work: 'Succeeded' });
  expect(await ledger.arrivalsOf('vetted')).toEqual(['vetted.work']);
});
