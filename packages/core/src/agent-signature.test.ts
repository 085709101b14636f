import { expect, test } from 'vitest';
import { agentKeyOf, agentKeysAnnotation, GenuineResults, ResultSigner } from './agent-signature.ts';

const [earlier, agent, stranger] = [
  ['old secret', 'uid'],
  ['secret', 'uid'],
  ['secret', 'other uid'],
].map(([secret, uid]) => new ResultSigner(agentKeyOf(secret, uid, 'wf')));
const result = { phase: 'Succeeded', attempt: '0', outputs: { result: 'genuine' } };
const signed = agent.sign('a', result);
const taskSet = (stored, annotations = { [agentKeysAnnotation]: `${earlier.publicKey},${agent.publicKey}` }) => ({
  metadata: { annotations },
  spec: { tasks: { a: {} } },
  status: { nodes: { a: stored } },
});

test.each([
  ['as it was signed', signed],
  ['by an earlier agent', earlier.sign('a', result)],
  ['with its fields in another order', Object.fromEntries(Object.entries(signed).toReversed())],
])('a result is believed %s', (_, stored) => {
  expect(new GenuineResults().of(taskSet(stored))).toEqual({ a: result });
});

test('a message that was cut inside a character is believed as the API server mends it', () => {
  const stored = { ...agent.sign('a', { message: '😀'.slice(0, 1) }), message: '\uFFFD' };
  expect(new GenuineResults().of(taskSet(stored))).toEqual({ a: { message: '\uFFFD' } });
});

test.each([
  ['without a signature', result],
  ['with other outputs', { ...signed, outputs: { result: 'forged' } }],
  ['for another attempt', { ...signed, attempt: '1' }],
  ["when it is another task's", agent.sign('b', result)],
  ["when it is another workflow's", stranger.sign('a', result)],
  ['with a signature that is no text', { ...result, signature: 7 }],
  ['when it is too deep to read', { ...signed, outputs: JSON.parse(`${'['.repeat(9000)}${']'.repeat(9000)}`) }],
  ['when it is no object', 'text'],
])('a result is not believed %s, even after the genuine one', (_, stored) => {
  const results = new GenuineResults();
  expect(results.of(taskSet(signed))).toEqual({ a: result });
  expect(results.of(taskSet(stored))).toEqual({});
});

test('a TaskSet that lists no keys takes unsigned results', () => {
  expect(new GenuineResults().of(taskSet(result, {}))).toEqual({ a: result });
});
