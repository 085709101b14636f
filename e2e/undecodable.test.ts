import { apiVersion, readYaml, setAsideAnnotation } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { apiUserRights, casePath, installedApi, readCase, useSandbox } from './support/index.ts';
import { unchecked } from './support/unchecked.ts';

const container = { image: 'busybox', command: ['true'] };
const twoGb = { ...container, resources: { requests: { memory: '2GB' } } };
const specOf = (main, ...others) => ({ entrypoint: 'main', templates: [{ name: 'main', ...main }, ...others] });
const manifest = (kind, name, fields) => JSON.stringify({ apiVersion, kind, metadata: { name }, ...fields });

describe('a new object', () => {
  const sandbox = useSandbox('undecodable-new');
  const create = (input) => sandbox.kubectl.attempt(['create', '--dry-run=server', '--filename=-'], { input });

  test('bad-quantity: kubectl and the server name the field', async () => {
    const field = 'spec.templates[0].container.resources.requests.memory: must be a quantity';
    expect((await sandbox.kubectl.attempt(['create', '-f', casePath('bad-quantity')])).stderr).toContain(field);
    const api = installedApi.as(await sandbox.account('user', await apiUserRights()));
    const body = { workflow: readYaml(readCase('bad-quantity')) };
    const reply = await api.call(`POST /api/v1/workflows/${sandbox.name}`, { body });
    expect([reply.status, reply.json.message]).toEqual([400, expect.stringContaining(field)]);
  });

  const inline = (template) => ({ steps: [[{ name: 'a' }, { name: 'b', inline: template }]] });

  test.for([
    ['Workflow', { spec: { priority: 2 ** 31 } }, 'spec.priority: must be a whole number of at most 32 bits'],
    ['Workflow', { spec: {}, status: { nodes: { a: { startedAt: 'noon' } } } }, 'status.nodes.a.startedAt: must be'],
    [
      'Workflow',
      { spec: specOf(inline(inline(inline({ container: { args: ['a', 1] } })))) },
      `spec.templates[0]${'.steps[0][1].inline'.repeat(3)}.container.args[1]: must be a string`,
    ],
    ['WorkflowTemplate', { spec: specOf({ steps: [[{ wehn: 'x' }]] }) }, 'steps[0][0].wehn: unknown field'],
    ['ClusterWorkflowTemplate', { spec: specOf({ plugin: {} }) }, 'plugin: must be a map with exactly one key'],
    [
      'CronWorkflow',
      { spec: { workflowSpec: specOf({ http: { bodyFrom: { bytes: 'hello' } } }) } },
      'spec.workflowSpec.templates[0].http.bodyFrom.bytes: must be base64',
    ],
    [
      'WorkflowEventBinding',
      { spec: { submit: { arguments: { parameters: { a: 'b' } } } } },
      'spec.submit.arguments.parameters: expected list',
    ],
  ])('the API server refuses %s %$', async ([kind, fields, message]) => {
    expect((await create(manifest(kind, 'a', fields))).stderr).toContain(message);
  });

  test.for([
    ['Workflow', { spec: specOf({ contianer: container }) }, 'spec.templates[0].contianer'],
    ['WorkflowTemplate', { spec: specOf({ outputs: { artifacts: [{ name: 'a', s3: { kye: 'a' } }] } }) }, 's3.kye'],
    ['CronWorkflow', { spec: { schedule: '* * * * *', workflowSpec: {} } }, 'spec.schedule'],
  ])(
    'kubectl is told of an unknown field in a %s, and a client that does not ask has it kept',
    async ([kind, fields, path]) => {
      const input = manifest(kind, 'a', fields);
      const apply = (...flags) =>
        sandbox.kubectl.attempt(['apply', '--dry-run=server', '--filename=-', '--output=json', ...flags], { input });
      for (const flags of [[], ['--server-side']])
        expect((await apply(...flags)).stderr).toContain(`${path as string}: unknown field`);
      expect(JSON.parse((await apply('--validate=false')).stdout).spec).toEqual(fields.spec);
    },
  );

  test.for([
    ['wf.spec.templates', 'retryStrategy'],
    ['wftmpl.spec.templates.dag.tasks.arguments.parameters.valueFrom', 'A file that the main container writes'],
    ['cwf.spec.workflowSpec.templates.inputs.artifacts.s3.region', "The bucket's region"],
    ['wf.status.nodes', 'boundaryID'],
  ])('kubectl explains %s', async ([path, text]) => {
    expect(await sandbox.kubectl(['explain', path])).toContain(text);
  });

  test("a container's field that a newer Kubernetes may have is left to the API server", async () => {
    const { status } = await sandbox.run({ spec: specOf({ container: { ...container, quantumLink: { qubits: 2 } } }) });
    expect(status.phase).toBe('Succeeded');
    expect(status.conditions.find(({ type }) => type === 'SpecWarning').message).toContain('quantumLink');
  });

  test('it takes all that Go does, and keeps unknown fields', async () => {
    const resources = { limits: { cpu: 0.5, memory: '2Gi' } };
    const spec = {
      ...specOf({ container: { resources, args: ['a', null], newer: { a: 1 } }, retryStrategy: { limit: '{{a}}' } }),
      arguments: { parameters: [{ name: 'a', value: 1, default: true }] },
      volumeClaimTemplates: [{ metadata: { creationTimestamp: null } }],
      priority: -(2 ** 31),
      templateDefaults: inline({ newer: 1 }),
    };
    const input = manifest('Workflow', 'a', {
      spec,
      status: { startedAt: '2024-02-29T00:00:00Z', finishedAt: null, newer: 1 },
    });
    const stored = await sandbox.kubectl(['create', '--dry-run=server', '--filename=-', '--output=json'], { input });
    expect(JSON.parse(stored).spec).toEqual(spec);
  });
});

describe('a stored workflow that has not started', () => {
  const sandbox = useSandbox('undecodable-stored');

  test('ends with the name of its field, keeps the value, and leaves the list readable', async () => {
    const faults = [
      ['spec.templates[0].container.command', 'true', specOf({ container: { ...container, command: 'true' } })],
      ['spec.templates', { main: { container } }, { entrypoint: 'main', templates: { main: { container } } }],
      ['spec.templates[0].steps[0]', { name: 'a' }, specOf({ steps: [{ name: 'a' }] })],
      ['spec.parallelism', 'many', { ...specOf({ container }), parallelism: 'many' }],
      ['spec.templates[0].container.resources.requests.memory', '2GB', specOf({ container: twoGb })],
    ] as const;
    const input = faults.map(([, , spec], index) => manifest('Workflow', `bad-${index}`, { spec })).join('\n');
    await sandbox.kubectl(['create', '--filename=-', ...unchecked], { input });

    for (const [index, [field, value]] of faults.entries()) {
      const ended = await sandbox.waitFor(`bad-${index}`, ({ metadata }) => metadata.annotations?.[setAsideAnnotation]);
      expect(ended.status).toMatchObject({ phase: 'Failed', message: expect.stringContaining(`${field}: must be`) });
      expect(JSON.parse(ended.metadata.annotations[setAsideAnnotation])).toEqual({ [field]: value });
      expect(await sandbox.pods(ended)).toEqual([]);
    }
    expect((await sandbox.argo(['list', '--output=name'])).trim().split('\n')).toHaveLength(faults.length);

    const copy = await sandbox.completed((await sandbox.argo(['resubmit', 'bad-4', '--output=name'])).trim());
    expect(copy.status).toMatchObject({ phase: 'Failed', message: expect.stringContaining('2GB') });
  });
});

describe('other stored objects', () => {
  const sandbox = useSandbox('undecodable-live');

  test('are listed by the server, can be changed, and run to their end', async () => {
    const bad = { name: 'unused', container: twoGb, steps: [[{ name: 'a', wehn: 'x' }]] };
    await sandbox.kubectl(['create', '--filename=-', ...unchecked], {
      input: manifest('WorkflowTemplate', 'old', { spec: specOf({ suspend: {} }, bad) }),
    });
    await sandbox.submit({ metadata: { name: 'old' }, spec: specOf({ suspend: {} }) });
    await sandbox.waitForNode('old', 'WF', 'Running');
    const patch = (kind, body, ...flags) =>
      sandbox.kubectl(['patch', kind, 'old', '--type=merge', `--patch=${JSON.stringify(body)}`, ...flags]);
    await patch('workflow', { spec: specOf({ suspend: {} }, { name: 'unused', container: twoGb }) }, ...unchecked);

    const api = installedApi.as(await sandbox.account('user', await apiUserRights()));
    for (const argo of [api.argo(sandbox.name), api.argo(sandbox.name, 'HTTP/1')]) {
      expect(await argo(['list', '--output=json'])).toContain('"old"');
      expect(await argo(['get', 'old', '--output=json'])).toContain('"unused"');
      expect(await argo(['template', 'list', '--output=name'])).toBe('old\n');
    }

    for (const kind of ['workflow', 'workflowtemplate']) {
      await patch(kind, { metadata: { labels: { a: 'b' }, finalizers: ['example.com/a'] }, spec: { priority: 1 } });
      await patch(kind, { metadata: { finalizers: null } });
      await expect(patch(kind, { spec: { priority: 'high' } })).rejects.toThrow('spec.priority: must be');
    }
    const user = await sandbox.run({ spec: { workflowTemplateRef: { name: 'old' } } });
    expect(user.status).toMatchObject({ phase: 'Error', message: expect.stringContaining('requests.memory') });

    await api.argo(sandbox.name)(['resume', 'old']);
    expect(await api.argo(sandbox.name)(['wait', 'old'])).toContain('Succeeded');
  });
});
