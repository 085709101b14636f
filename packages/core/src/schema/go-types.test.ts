import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { formatPath, formatProblem } from '../problems.ts';
import { readYaml } from '../yaml.ts';
import { decode, dereference } from './decode.ts';
import { isText, textPatterns } from './formats.ts';
import { decodeSubmitted, goTypeOf, undecodable } from './go-types.ts';
import { kinds } from './kinds.ts';
import { templateSchema } from './templates.ts';

const problemsOf = (yaml) => decodeSubmitted(templateSchema, readYaml(`{${yaml}}`)).problems.map(formatProblem);

test.each([
  ['container: {resources: {requests: {memory: 2GB}}}', 'container.resources.requests.memory: must be a quantity'],
  ['podResources: {limits: {cpu: "{{item}}"}}', 'To use a tag, set it in podSpecPatch.'],
  ['volumes: [{emptyDir: {sizeLimit: true}}]', 'volumes[0].emptyDir.sizeLimit: must be a quantity'],
  ['inputs: {parameters: {a: b}}', 'inputs.parameters: must be a list'],
  ['container: {env: [{value: 1}]}', 'container.env[0].value: must be a string, but is 1. Put it in quotes.'],
  ['when: 1', 'when: unknown field'],
  ['steps: [[{name: a, when: true}]]', 'steps[0][0].when: must be a string'],
  ['steps: [[{name: a, wehn: x}]]', 'steps[0][0].wehn: unknown field "wehn". Did you mean "when"?'],
  ['container: {ports: [{containerPort: 2147483648}]}', 'containerPort: must be a whole number of at most 32 bits'],
  ['archiveLocation: {git: {repo: r, depth: -1}}', 'git.depth: must be a whole number that is not negative'],
  ['retryStrategy: {backoff: {factor: 1.5}}', 'factor: must be a string, or a whole number'],
  ['activeDeadlineSeconds: 9007199254740993', 'activeDeadlineSeconds: must be a string, or a whole number'],
  ['http: {url: u, bodyFrom: {bytes: hello}}', 'http.bodyFrom.bytes: must be base64 text'],
  ['plugin: {}', 'plugin: must be a map with exactly one key'],
  ['volumes: [{ephemeral: {volumeClaimTemplate: {metadata: {creationTimestamp: ""}}}}]', 'must be a time'],
  [
    'dag: {tasks: [{name: a, inline: {steps: [[{name: b, inline: {suspend: {duration: 5}}}]]}}]}',
    'dag.tasks[0].inline.steps[0][0].inline.suspend.duration: must be a string',
  ],
])('%s is refused', (yaml, message) => {
  expect(problemsOf(yaml)).toEqual([expect.stringContaining(message)]);
});

test.each([
  'inputs: {parameters: [{name: a, value: 1, default: true, enum: [1, 2.5], valueFrom: {default: 9007199254740993}}]}',
  'container: {args: [a, null], resources: {limits: {cpu: 0.5, memory: 1073741824, gpu: null}}}',
  'volumes: [{ephemeral: {volumeClaimTemplate: {metadata: {creationTimestamp: null}}}}]',
  'retryStrategy: {limit: "{{item}}", backoff: {factor: 2}}, parallelism: 4294967296',
])('%s is accepted', (yaml) => {
  expect(problemsOf(yaml)).toEqual([]);
});

test('an unknown field stops a client only in a step', () => {
  const template = { typo: 1, steps: [[{ typo: null }]], dag: { tasks: [{ typo: 1 }] } };
  expect(undecodable(templateSchema, template).map(({ path }) => formatPath(path))).toEqual(['steps[0][0].typo']);
});

test('a stored template whose numbers lack their quotes is read as one that clients can decode', () => {
  const stored = { container: { args: [1] }, retryStrategy: { backoff: { factor: 1.5 } } };
  const { value, problems } = decode(templateSchema, stored);
  expect([problems, undecodable(templateSchema, value)]).toEqual([[], []]);
});

test.each([
  [
    'quantity',
    ['2Gi', '500m', '.5', '5.', '+1e3', '1E', ' 1 ', 'Gi'],
    ['', '2GB', '1ki', '1K', '2 Gi', '1\n', '1e99999'],
  ],
  [
    'time',
    ['2026-01-31T12:00:00Z', '2024-02-29T23:59:59.5+02:00', '2000-02-29T00:00:00Z'],
    ['', '2026-01-31', '2026-01-31T12:00:00', '2100-02-29T00:00:00Z', '2026-04-31T00:00:00Z', '2026-01-31t12:00:00z'],
  ],
  ['bytes', ['', 'AP8=', 'AA==', 'A\nP8=\n', 'a+/b'], ['AP8', 'A===', 'a-_b', 'AA==AAAA', 'A P8=']],
] as const)('the text of a %s', (format, good, bad) => {
  const pattern = new RegExp(textPatterns[format]);
  expect([...good, ...bad].filter((text) => isText(format, text))).toEqual(good);
  expect([...good, ...bad].filter((text) => pattern.test(text))).toEqual(good);
});

const wire = new URL('../../../../../shared/argo/wire-messages.tsv', import.meta.url);

describe.skipIf(!existsSync(wire))("against Argo's wire format (left out where ../shared is absent)", () => {
  const leafTypes = {
    int32: 'int32',
    int64: 'int64',
    uint64: 'uint64',
    bool: 'boolean',
    bytes: 'bytes',
    Quantity: 'quantity',
    Time: 'time',
    IntOrString: 'int-or-string',
    Plugin: 'one-key',
  };

  test.each(['Workflow', 'CronWorkflow', 'WorkflowEventBinding'])('each field of a %s has its Go type', (kind) => {
    const rows = readFileSync(wire, 'utf8').split('\n');
    const messages = Map.groupBy(
      rows.map((row) => row.split('\t')),
      ([message]) => message,
    );
    const compared = new Map();
    function compare(message, schema, path) {
      if (path.includes('.inline.')) return;
      for (const [, , , type, shape, json] of messages.get(message) ?? []) {
        if (json === '(inline)') compare(type, schema, path);
        const field = schema.properties?.[json];
        if (!field) continue;
        const ours = dereference(shape === 'one' ? field : (field.items ?? field.additionalProperties));
        const theirs = leafTypes[type.split('.').at(-1)];
        if (theirs) compared.set(`${path}.${json}`, goTypeOf(ours) === theirs);
        else compare(type, ours, `${path}.${json}`);
      }
    }
    compare(`workflow.v1alpha1.${kind}`, kinds[kind].schema, kind);
    expect(compared.size).toBeGreaterThan(20);
    expect([...compared].filter(([, agrees]) => !agrees)).toEqual([]);
  });
});
