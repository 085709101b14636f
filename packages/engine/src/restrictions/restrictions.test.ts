import { annotations, dereference, readYaml, workflowSpecSchema } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { batchesOf, buildCollectorPod } from '../artifact-gc/collector-pod.ts';
import { garbageOf } from '../artifact-gc/garbage.ts';
import { play, Stage } from '../testing/stage.ts';
import { readOpenFields, specAllowance } from './allow-list.ts';
import { restrictCollection } from './collection.ts';
import { sealKeys } from './private-annotations.ts';
import { checkSubmission } from './submission.ts';

const yaml = (text: string): any => readYaml(text);
const credentials = 'accessKeySecret: {name: s3, key: id}, secretKeySecret: {name: s3, key: secret}';
const approved = `
entrypoint: main
serviceAccountName: approved
artifactGC: {serviceAccountName: collector}
arguments:
  parameters: [{name: code, value: '0'}, {name: size, value: small, enum: [small, large]}]
  artifacts:
    - {name: data, s3: {endpoint: store.test, bucket: b, key: k, ${credentials}}}
    - {name: page, http: {url: 'https://site.test/a', auth: {basicAuth: {passwordSecret: {name: site, key: p}}}}}
volumeClaimTemplates: [{metadata: {name: work}}]
templates:
  - name: main
    steps:
      - [{name: first, template: gate}]
      - [{name: shared, templateRef: {name: library, template: ok}}]
      - [{name: call, template: call}]
  - name: gate
    container:
      image: approved
      command: [exit, '{{workflow.parameters.code}}']
      volumeMounts: [{name: work, mountPath: /work}]
  - {name: call, http: {url: 'http://approved.test'}}
`;
const library = `templates: [{name: ok, container: {image: approved, command: [exit, '0']}}]`;
const reference = { workflowTemplateRef: { name: 'approved' } };
const restricted = (templateReferencing = 'Strict') => ({
  config: { workflowRestrictions: { templateReferencing } },
  templates: { approved, library },
});
const submit = (fields = '{}', mode?: string) => new Stage({ ...reference, ...yaml(fields) }, restricted(mode));
const made = (stage: Stage, kind: string) =>
  stage.effects.filter((each) => each.kind === kind).map(({ input }) => input);
const finish = (stage: Stage) => stage.play().answer('call', { phase: 'Succeeded' });

describe('the allow-list', () => {
  function unclassified(rule: any, written: any, path: string): string[] {
    const schema = dereference(written);
    if (rule === false) return [];
    if (schema.items) return unclassified(rule, schema.items, path);
    if (schema.additionalProperties) return unclassified(rule?.['*'], schema.additionalProperties, `${path}.*`);
    if (!schema.properties) return rule === true && schema.type !== 'object' ? [] : [path];
    return Object.entries(schema.properties).flatMap(([name, field]) =>
      unclassified(rule?.[name], field, `${path}.${name}`),
    );
  }

  test('classifies every field of a spec, at every depth', () => {
    expect(unclassified(specAllowance, workflowSpecSchema, 'spec')).toEqual([]);
    expect(unclassified({ ...specAllowance, artifactGC: true }, workflowSpecSchema, 'spec')).toContain(
      'spec.artifactGC.podSpecPatch',
    );
  });

  test('opens the fields that Argo documents', () => {
    const open = Object.entries(specAllowance).flatMap(([name, rule]) => (rule ? name : []));
    expect(open.sort().join(' ')).toBe(
      'activeDeadlineSeconds archiveLogs arguments artifactGC entrypoint metrics podGC priority shutdown suspend ' +
        'ttlStrategy volumeClaimGC workflowMetadata workflowTemplateRef',
    );
  });

  test('can be extended, except by the identity of artifact GC', () => {
    const open = readOpenFields(' podSpecPatch, artifactGC,');
    expect(() => checkSubmission({ ...reference, podSpecPatch: '{}' }, {}, open)).not.toThrow();
    expect(() => checkSubmission({ ...reference, artifactGC: { podSpecPatch: '{}' } }, {}, open)).toThrow(
      'spec.artifactGC.podSpecPatch may not be set',
    );
    expect(() => readOpenFields('volume')).toThrow('Did you mean "volumes"?');
  });
});

describe.each(['Strict', 'Secure'])('a submission under %s', (mode) => {
  test('needs a workflowTemplateRef', () => {
    const stage = play(`main: {container: {image: mine, command: [exit, '0']}}`, restricted(mode));
    expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining('must use workflowTemp') });
    expect(stage.started).toEqual([]);
  });

  test('runs the same whether or not the controller restarts', () => {
    const stage = play('workflowTemplateRef: {name: approved}', restricted(mode), finish);
    expect(stage.status.phase).toBe('Succeeded');
    expect(stage.started).toEqual(['first', 'shared']);
  });
});

const parameter = (fields: string) => `arguments: {parameters: [{${fields}}]}`;
const artifact = (fields: string) => `arguments: {artifacts: [{${fields}}]}`;

test.each([
  'entrypoint: gate',
  "serviceAccountName: ''",
  'priority: 3\nactiveDeadlineSeconds: 60\narchiveLogs: false\nttlStrategy: {secondsAfterSuccess: 1}',
  'podGC: {strategy: OnPodSuccess, labelSelector: {matchLabels: {a: b}}}',
  'workflowMetadata: {labels: {a: b}, labelsFrom: {c: {expression: workflow.name}}}',
  'artifactGC: {strategy: OnWorkflowDeletion, forceFinalizerRemoval: true}',
  parameter('name: size, value: large, enum: [small, large]'),
  artifact('name: data, s3: {key: other}'),
  artifact(`name: data, s3: {endpoint: store.test, bucket: b, key: other, ${credentials}}`),
  artifact("name: page, http: {url: 'https://site.test/other'}"),
  artifact("name: new, http: {url: 'https://public.test/a'}"),
  artifact('name: new, raw: {data: text}, archive: {none: {}}'),
])('a submitter may set %j', (fields) => {
  const stage = submit(fields);
  expect(stage.status).toMatchObject({ phase: 'Running' });
  expect(made(stage, 'createPod').map(({ pod }) => pod.spec.serviceAccountName)).toEqual(['approved']);
});

test.each([
  ['podSpecPatch: "hostPID: true"', 'spec.podSpecPatch'],
  ['serviceAccountName: admin\nhostNetwork: false', 'spec.serviceAccountName, spec.hostNetwork'],
  ['securityContext: {runAsUser: 0}', 'spec.securityContext'],
  ['executor: {serviceAccountName: admin}', 'spec.executor'],
  ['templateDefaults: {container: {image: mine}}', 'spec.templateDefaults'],
  ['hooks: {exit: {templateRef: {name: library, template: ok}}}', 'spec.hooks'],
  ['executorPlugins: [{metadata: {name: p}, spec: {sidecar: {container: {image: mine}}}}]', 'spec.executorPlugins'],
  ['volumeClaimTemplates: []', 'spec.volumeClaimTemplates'],
  ['retryStrategy: {}', 'spec.retryStrategy'],
  ['artifactGC: {podSpecPatch: "hostPID: true"}', 'spec.artifactGC.podSpecPatch'],
  ['artifactGC: {serviceAccountName: admin}', 'spec.artifactGC.serviceAccountName'],
  ['artifactGC: {podMetadata: {annotations: {role: admin}}}', 'spec.artifactGC.podMetadata'],
  [parameter('name: size, value: huge, enum: [huge]'), 'parameters[0].enum'],
  [parameter('name: code, valueFrom: {configMapKeyRef: {name: private, key: k}}'), 'valueFrom.configMapKeyRef'],
  [artifact('name: data, s3: {endpoint: mine.test}'), 'artifacts[0].s3.endpoint'],
  [artifact("name: page, http: {url: 'https://site.test.mine.test/a'}"), 'artifacts[0].http.url'],
  [artifact("name: page, http: {url: 'https://site.test@mine.test/a'}"), 'artifacts[0].http.url'],
  [artifact("name: new, git: {repo: 'https://mine.test', passwordSecret: {name: site, key: p}}"), 'git.passwordSecret'],
  [artifact('name: new, raw: {data: x}, artifactGC: {serviceAccountName: admin}'), 'artifactGC.serviceAccountName'],
])('a submitter may not set %j', (fields, named) => {
  const stage = submit(fields);
  expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining(`${named} may not be set`) });
  expect([...made(stage, 'createPod'), ...made(stage, 'assignTask'), ...made(stage, 'createClaim')]).toEqual([]);
});

describe('other ways in', () => {
  /** Adopts a workflow that has the status of an honest run, changed. */
  function withStatus(forge: (status: any, stage: Stage) => unknown, mode?: string): Stage {
    const stage = submit('{}', mode);
    stage.pods.clear();
    stage.effects.length = 0;
    return stage.edit(({ metadata, status }) => {
      delete metadata.annotations[sealKeys.sourcesChecked];
      forge(status, stage);
    });
  }
  const mine = { image: 'mine', command: ['exit', '0'] };

  test.each<[string, (status: any, stage: Stage) => unknown]>([
    ['spec', (status) => Object.assign(status.storedWorkflowTemplateSpec, { serviceAccountName: 'mine' })],
    ['template', (status) => (status.storedWorkflowTemplateSpec.templates[1].container = mine)],
    ['HTTP template', (status) => (status.storedWorkflowTemplateSpec.templates[2].http.url = 'http://mine')],
    ['shared template', (status) => (status.storedTemplates['namespaced/library/ok'].container = mine)],
    ['volume', (status) => (status.persistentVolumeClaims = [{ name: 'work', hostPath: { path: '/mine' } }])],
    [
      'repository',
      (status) => (status.artifactRepositoryRef.artifactRepository = { archiveLogs: true, s3: { endpoint: 'mine' } }),
    ],
    [
      'input',
      (_, stage) => (stage.node('first').inputs = { artifacts: [{ name: 'a', path: '/mine', raw: { data: 'x' } }] }),
    ],
  ])('the %s in an adopted status reaches no pod and no agent', (_, forge) => {
    const started = (stage: Stage) => JSON.stringify([made(stage, 'createPod'), made(stage, 'assignTask')]);
    expect(started(withStatus(forge, '').play()), 'without restrictions').toMatch(/\bmine\b/);
    const stage = finish(withStatus(forge));
    expect(stage.status.phase).toBe('Succeeded');
    expect(made(stage, 'createPod')).toHaveLength(2);
    expect(started(stage)).not.toMatch(/\bmine\b/);
  });

  test.each([
    [`s3: {endpoint: mine.test, bucket: b, key: k, ${credentials}}`, 'a location'],
    ['s3: {key: k}, artifactGC: {serviceAccountName: admin}', 'an artifactGC'],
  ])('an output of %s in an adopted status is refused', (fields, what) => {
    const stage = withStatus((status) => (status.outputs = { artifacts: [yaml(`{name: a, ${fields}}`)] }));
    expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining(`"a" ${what}`) });
    expect(made(stage, 'createPod')).toEqual([]);
  });

  test('an edit of the running workflow is refused', () => {
    const stage = submit().edit(({ spec }) => (spec.templates = [{ name: 'call', container: mine }]));
    expect(stage.play().status.message).toContain('spec.templates may not be set');
    expect(stage.started).toEqual(['first']);
  });

  test.each([
    ['entrypoint', 'gate'],
    ['workflowTemplateRef', { name: 'library' }],
  ])('an edit of spec.%s is refused', (field, value) => {
    const stage = submit().edit(({ spec }) => (spec[field] = value));
    expect(stage.play().status.message).toContain(`spec.${field} is not the one`);
    expect(stage.started).toEqual(['first']);
  });

  test("workflowMetadata cannot set the controller's own annotations", () => {
    const stage = submit(`workflowMetadata: {annotations: {${annotations.run}: '{{workflow.uid}}/7'}}`);
    expect(stage.status.message).toContain(`may not set the annotation ${annotations.run}`);
    expect(stage.started).toEqual([]);
  });

  test('a retry checks a refused workflow again, and a parameter against its enum', () => {
    expect(submit('hostNetwork: true').retry().status.message).toContain('spec.hostNetwork may not be set');
    const stage = submit(parameter("name: code, value: '1'")).play();
    stage.edit(({ spec }) => spec.arguments.parameters.push({ name: 'size', value: "{{='huge'}}" }));
    expect(stage.retry({}).status.message).toContain('must be one of small, large');
    expect(stage.started).toEqual([]);
    expect(finish(stage.retry({ parameters: ['size=large', 'code=0'] })).status.phase).toBe('Succeeded');
  });

  test("a template's suspend is not put back after a resume", () => {
    const options = restricted();
    options.templates.approved += 'suspend: true';
    const stage = new Stage(reference, options);
    expect(stage.started).toEqual([]);
    expect(stage.request('resume').rebuild().started).toEqual(['first']);
  });
});

describe('an edit of the template', () => {
  function edited(mode: string): Stage {
    const stage = submit('{}', mode);
    stage.options.templates!.approved = approved.replace('approved.test', 'edited.test');
    return stage;
  }

  const called = (stage: Stage) => JSON.stringify(made(stage, 'assignTask'));

  test('does not reach a Strict workflow, after a restart or a retry', () => {
    const stage = edited('Strict').rebuild().play().answer('call', { phase: 'Failed' });
    expect(finish(stage.retry({})).status.phase).toBe('Succeeded');
    expect(made(stage, 'assignTask')).toHaveLength(2);
    expect(called(stage)).not.toContain('edited.test');
  });

  test('does not reach a Strict workflow if it is a deletion', () => {
    const stage = submit();
    stage.options.templates = {};
    expect(finish(stage.rebuild()).status.phase).toBe('Succeeded');
  });

  test.each(['Strict', 'Secure'])('behind a templateRef does not reach a %s workflow', (mode) => {
    const stage = submit('{}', mode);
    stage.options.templates!.library = library.replace('approved', 'edited');
    expect(finish(stage.rebuild()).podOf('shared').spec.containers[0].image).toBe('approved');
  });

  test('reaches an adopted workflow once', () => {
    const stage = edited('Strict').edit(({ metadata }) => delete metadata.annotations[sealKeys.sourcesChecked]);
    stage.options.templates!.approved = approved;
    expect(called(stage.rebuild().play())).toContain('edited.test');
  });

  test('ends a Secure workflow before its next step', () => {
    const stage = edited('Secure');
    expect(() => stage.play()).toThrow('WorkflowSpec may not change during execution');
    expect(stage.started).toEqual(['first']);
  });

  test('ends a Secure workflow when it is loaded, and when it is retried', () => {
    const stage = edited('Secure').rebuild().play();
    expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining('may not change') });
    expect(stage.retry().status.message).toContain('may not change');
  });

  test('does not concern a Secure workflow that copied its annotations from another', () => {
    const stage = edited('Secure').edit(({ metadata }) => (metadata.annotations[annotations.templateVersion] = 'x/y'));
    expect(finish(stage).status.phase).toBe('Succeeded');
  });
});

describe('the artifact GC pod of an adopted workflow', () => {
  const repository = { s3: { endpoint: 'repository.test', bucket: 'b' } };
  function podFor(spec: object, output: string) {
    const outputs = { artifacts: [yaml(`{name: a, ${output}}`)] };
    const workflow: any = {
      metadata: { name: 'wf', namespace: 'ns', uid: 'uid' },
      spec: { ...reference, ...spec },
      status: {
        phase: 'Succeeded',
        nodes: { wf: { id: 'wf', name: 'wf', type: 'Pod', outputs } },
        artifactRepositoryRef: { artifactRepository: { s3: { endpoint: 'mine', bucket: 'mine' } } },
      },
    };
    const [batch] = batchesOf(workflow, garbageOf(workflow));
    const sources = { config: {}, referenced: yaml(approved), templates: [], repository };
    const runtime = { executorImage: 'executor', architecture: 'amd64', launchers: { amd64: 'eA==' } };
    return buildCollectorPod(restrictCollection(workflow, batch, sources), batch, {
      config: {},
      runtime,
      entrypoints: new Map(),
    }) as any;
  }
  const strategy = 'OnWorkflowCompletion';

  test('takes nothing from the workflow but keys', () => {
    const artifactGC = { strategy, serviceAccountName: 'collector', podSpecPatch: 'hostname: mine' };
    const plan = podFor({ artifactGC, nodeSelector: { pool: 'mine' } }, 's3: {key: k}');
    expect(plan.pod.spec.serviceAccountName).toBe('collector');
    expect(JSON.stringify(plan)).toContain('repository.test');
    expect(JSON.stringify(plan)).not.toMatch(/\bmine\b/);
  });

  test.each([
    [{ strategy, serviceAccountName: 'admin' }, 's3: {key: k}'],
    [{ strategy }, 's3: {key: k}, artifactGC: {podMetadata: {annotations: {role: admin}}}'],
    [{ strategy }, `s3: {endpoint: mine.test, bucket: b, key: k, ${credentials}}`],
  ])('is refused for %j and %s', (artifactGC, output) => {
    expect(() => podFor({ artifactGC }, output)).toThrow('that its template does not declare');
  });
});

test.each([
  {
    given: '{{workflow.name}} {{= 1 + 1}} {{pod.name}}',
    want: '{{workflow.name}} {{= 1 + 1}} {{pod.name}}',
    warns: true,
  },
  { given: '{{="{"}}{from.an.event}}', want: '{{from.an.event}}', warns: false },
])("a submitter's argument $given stays text", ({ given, want, warns }) => {
  const stage = submit(JSON.stringify({ arguments: { parameters: [{ name: 'code', value: given }] } }));
  expect(made(stage, 'createPod')[0].pod.spec.containers.at(-1).command.at(-1)).toBe(want);
  expect(stage.status.conditions.some(({ type }) => type === 'SpecWarning')).toBe(warns);
});
