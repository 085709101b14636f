import { bigNumber } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { Workflow } from './generated/codecs/workflow/v1alpha1/resources.ts';
import { methodNames, openApiDocument, queryKeys, readQuery, readRequest, writeResponse } from './index.ts';
import { decodeProtobuf, encodeProtobuf } from './grpc.ts';

const type = 'workflow.v1alpha1.Workflow';
const withTemplate = (template) => ({ spec: { templates: [template] } });
const overGrpc = (json) => readRequest(type, decodeProtobuf(type, encodeProtobuf(type, json)));

describe('a value survives both transports', () => {
  test.each([
    ['zeros that mean something', { parallelism: 0, failFast: false, suspend: {} }],
    ['an empty parameter', { inputs: { parameters: [{ name: 'a', value: '', default: '' }] } }],
    ['a number or a string', { activeDeadlineSeconds: '30', retryStrategy: { limit: 0 } }],
    ['quantities', { container: { image: 'x', resources: { limits: { cpu: '500m' } } } }],
    ['inline messages', { script: { image: 'x', source: 'y' }, volumes: [{ name: 'v', emptyDir: {} }] }],
    ['inline messages two deep', { inputs: { artifacts: [{ name: 'a', s3: { bucket: 'b', key: 'k' } }] } }],
    ['groups of steps', { steps: [[{ name: 'a', inline: { suspend: {} } }], []] }],
    ['items', { steps: [[{ name: 'a', withItems: [1, '1', null, { a: [] }, bigNumber('9007199254740993')] }]] }],
    ['a plugin', { plugin: { hello: { empty: '' } } }],
    ['buckets', { metrics: { prometheus: [{ name: 'n', histogram: { value: 'v', buckets: [0, 2.5] } }] } }],
    ['bytes', { http: { url: 'u', bodyFrom: { bytes: 'AP8=' } } }],
    ['keys that a user chose', { nodeSelector: JSON.parse('{"__proto__": "a", "constructor": ""}') }],
  ])('%s', (_, template) => {
    const workflow = withTemplate(template);
    expect(overGrpc(workflow)).toEqual(workflow);
    expect(JSON.stringify(readRequest(type, writeResponse(type, workflow)))).toBe(JSON.stringify(workflow));
  });
});

test('a time that is not set is not 1970', () => {
  const bytes = Workflow.encode({ status: { startedAt: { seconds: 86_400, nanos: 0 }, finishedAt: {} } }).finish();
  expect(decodeProtobuf(type, bytes)).toEqual({ status: { startedAt: '1970-01-02T00:00:00Z' } });
});

test('what Go writes for unset fields is dropped, and unknown keys stay', () => {
  const divisor = { resourceFieldRef: { resource: 'limits.cpu', divisor: '0' } };
  const container = { name: '', image: 'x', resources: {}, env: [{ name: 'A', valueFrom: divisor }] };
  const given = { ...withTemplate({ inputs: {}, container, typo: 1 }), status: { startedAt: null } };
  const env = [{ name: 'A', valueFrom: { resourceFieldRef: { resource: 'limits.cpu' } } }];
  expect(readRequest(type, given)).toEqual(withTemplate({ container: { image: 'x', env }, typo: 1 }));
});

test('a key may differ in case', () => {
  const request = readRequest('workflow.WorkflowSubmitRequest', { submitOptions: { entrypoint: 'main' } });
  expect(request).toEqual({ submitOptions: { entryPoint: 'main' } });
});

test.each([
  [[], 'the request must be a map'],
  [{ spec: { templates: {} } }, 'spec.templates: must be a list'],
  [withTemplate({ parallelism: '2' }), 'spec.templates[0].parallelism: must be a whole number'],
  [{ metadata: { labels: { a: {} } } }, 'metadata.labels.a: must be a string'],
  [{ status: { startedAt: 'noon' } }, 'status.startedAt: must be a time'],
  [withTemplate({ podResources: { limits: { memory: '2GB' } } }), 'limits.memory: must be a quantity'],
  [withTemplate({ container: { args: [1] } }), 'container.args[0]: must be a string. Put it in quotes.'],
  [withTemplate({ retryStrategy: { limit: 2 ** 31 } }), 'retryStrategy.limit: must be a string, or a whole number'],
  [withTemplate({ http: { bodyFrom: { bytes: 'hello' } } }), 'bodyFrom.bytes: must be base64 text'],
  [withTemplate({ plugin: {} }), 'plugin: must be a map with exactly one key'],
  [{ status: { nodes: { a: { startedAt: '2026-01-31' } } } }, 'status.nodes.a.startedAt: must be a time'],
  [{ deep: JSON.parse('['.repeat(5000) + ']'.repeat(5000)) }, 'nested deeper than 200 levels'],
])('bad request %# is refused by name', (json, message) => {
  expect(() => readRequest(type, json)).toThrow(message);
});

test('a parameter may be a number or a boolean', () => {
  const given = { name: 'a', value: 0, enum: [0, false], valueFrom: { default: bigNumber('9007199254740993') } };
  const read = { name: 'a', value: '0', enum: ['0', 'false'], valueFrom: { default: '9007199254740993' } };
  expect(readRequest(type, withTemplate({ inputs: { parameters: [given] } }))).toEqual(
    withTemplate({ inputs: { parameters: [read] } }),
  );
});

test.each([
  [
    'a quantity',
    { podResources: { limits: { memory: '2GB', cpu: ' 1 ' } } },
    { podResources: { limits: { cpu: '1' } } },
  ],
  ['bytes', { http: { url: 'u', bodyFrom: { bytes: 'hello' } } }, { http: { url: 'u', bodyFrom: {} } }],
  ['a plugin', { name: 'a', plugin: { b: {}, c: {} } }, { name: 'a' }],
  ['a key of a step', { steps: [[{ name: 'a', wehn: 'x', When: 'y' }]] }, { steps: [[{ name: 'a' }]] }],
])('a response leaves out %s that Go cannot decode', (_, stored, sent) => {
  expect(writeResponse(type, withTemplate(stored))).toEqual({ metadata: {}, ...withTemplate(sent) });
  expect(decodeProtobuf(type, encodeProtobuf(type, withTemplate(stored)))).toMatchObject(withTemplate(sent));
});

test('an object that is nested too deep to write does not fail its list', () => {
  const deep = JSON.parse('['.repeat(9000) + ']'.repeat(9000));
  const inline = JSON.parse('{"steps":[[{"inline":'.repeat(2000) + '{}' + '}]]}'.repeat(2000));
  const templates = [{ deep }, { plugin: { a: deep } }, inline];
  const list = { items: templates.map((template) => ({ ...withTemplate(template), metadata: { name: 'a' } })) };
  const listType = 'workflow.v1alpha1.WorkflowList';
  const names = { items: templates.map(() => ({ metadata: { name: 'a' } })) };
  expect(JSON.parse(JSON.stringify(writeResponse(listType, list)))).toMatchObject(names);
  expect(() => encodeProtobuf(listType, list)).not.toThrow();
});

test('bytes that are not the message are refused', () => {
  expect(() => decodeProtobuf(type, Uint8Array.of(0x0a, 0xff, 0xff))).toThrow(`is not a valid ${type}`);
});

test('a response has the fields that clients require, and none of the wrong type', () => {
  const stored = withTemplate({ container: { args: [1, {}] }, parallelism: 'many', steps: 3, memoize: { key: 'k' } });
  const template = { container: { image: '', args: ['1'] }, memoize: { key: 'k', maxAge: '' } };
  expect(writeResponse(type, stored)).toEqual({ metadata: {}, ...withTemplate(template) });
  expect(overGrpc(stored)).toEqual(withTemplate({ container: { args: ['1'] }, memoize: { key: 'k' } }));
});

test.each([
  ['logOptions.follow=True&logOptions.tailLines=0', { logOptions: { follow: true, tailLines: 0 } }],
  ['logOptions.limitBytes=1e%2B06&grep=', { logOptions: { limitBytes: 1e6 } }],
  ['logOptions.sinceTime.seconds=60', { logOptions: { sinceTime: '1970-01-01T00:01:00Z' } }],
  ['podName=123&__proto__.x=1&unknown=1', { podName: '123' }],
])('query %s', (query, request) => {
  expect(readQuery(queryKeys('workflow.WorkflowLogRequest'), new URLSearchParams(query))).toEqual(request);
});

test('the OpenAPI document defines all that it refers to', () => {
  const document = openApiDocument(methodNames, { version: '1', basePath: '/' });
  const referred = [...JSON.stringify(document).matchAll(/#\/components\/schemas\/([\w.]+)/g)].map(([, name]) => name);
  expect(new Set(referred)).toEqual(new Set(Object.keys(document.components.schemas)));
  expect(document.components.schemas['workflow.v1alpha1.ScriptTemplate'].properties).toHaveProperty('image');
});
