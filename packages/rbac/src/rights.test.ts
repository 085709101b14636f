import { noFiles, workflowOf } from '@tiphys/plan/testing';
import { expect, test } from 'vitest';
import { rightsOf } from './rights.ts';

/** Each rule as one line, less the agent's own. */
function rights(spec, options = {}) {
  const { roles, doubts } = rightsOf(workflowOf(spec), {
    ...noFiles,
    customKinds: [],
    fixedParameters: [],
    ...options,
  });
  const rules = roles.flatMap(({ account, namespace, isClusterWide, rules: own }) =>
    own
      .filter(({ resource }) => !resource.startsWith('workflowtasksets'))
      .map(({ group, resource, names, verbs }) =>
        [
          account === 'default' ? '' : `${account}:`,
          verbs.join(','),
          group ? `${resource}.${group}` : resource,
          names.join(','),
          isClusterWide ? 'everywhere' : namespace && `in ${namespace}`,
        ]
          .filter(Boolean)
          .join(' '),
      ),
  );
  return { roles, rules, doubts };
}

const object = (kind = 'ConfigMap', metadata = 'name: c', apiVersion = 'v1') =>
  JSON.stringify(`apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  ${metadata}`);
const step = (fields, manifest = object()) =>
  `main: { resource: { ${fields}${manifest && `, manifest: ${manifest}`} } }`;

test.for([
  [step('action: get'), ['get configmaps c']],
  [step('action: create'), ['get configmaps c', 'create configmaps']],
  [step('action: create', object('Job', 'generateName: j-', 'batch/v1')), ['get,create jobs.batch']],
  [step('action: apply'), ['get,patch configmaps c', 'create configmaps']],
  [step('action: apply, flags: [--server-side]'), ['create configmaps', 'patch configmaps c']],
  [step('action: replace'), ['get,update configmaps c']],
  [step('action: replace, flags: [--force]'), ['get,delete configmaps c', 'create configmaps']],
  [step('action: patch'), ['patch configmaps c']],
  [step('action: patch, successCondition: data.a == b'), ['get,patch configmaps c']],
  [step('action: patch, flags: [deploy, web, --subresource=scale]', '"{}"'), ['patch deployments/scale.apps web']],
  [step('action: delete, flags: [--wait=false]'), ['delete configmaps c']],
  [step('action: delete, flags: [cm, -l, a=b]', ''), ['get,list,delete configmaps']],
  [step('action: get, flags: [ing/a, ingresses.v1.networking.k8s.io/b]', ''), ['get ingresses.networking.k8s.io a,b']],
  [step('action: get, flags: [-n, other]'), ['get configmaps c in other']],
  [step('action: get', object('ConfigMap', 'name: c\n  namespace: {{workflow.namespace}}')), ['get configmaps c']],
  [step('action: get', object('ConfigMap', 'name: {{workflow.name}}-c')), ['get configmaps']],
  [step('action: get', object('Namespace')), ['get namespaces c everywhere']],
  [`serviceAccountName: a\n${step('action: get')}`, ['a: get configmaps c']],
  [`serviceAccountName: a\nexecutor: { serviceAccountName: b }\n${step('action: get')}`, ['b: get configmaps c']],
  [
    'main: { http: { url: "http://a", headers: [{ name: A, valueFrom: { secretKeyRef: { name: s, key: k } } }] } }',
    ['get secrets s'],
  ],
  ['main: { steps: [[{ name: a, template: ok }]] }', []],
  ['main: { container: { image: a }, outputs: { artifacts: [{ name: a, path: /a }] } }', []],
  ['main: { steps: [[{ name: a, template: say }]] }', ['create,patch workflowtaskresults.argoproj.io']],
  [
    'main: { steps: [[{ name: a, template: ok }], [{ name: b, template: ok, when: "{{steps.a.outputs.result}}" }]] }',
    ['create,patch workflowtaskresults.argoproj.io'],
  ],
])('%s needs %j', ([spec, rules]) => {
  expect(rights(spec)).toMatchObject({ rules, doubts: [] });
});

const reader = `
templates:
  - name: read
    inputs: { parameters: [{ name: kind, default: ConfigMap }, { name: name, default: c }] }
    resource: { action: get, manifest: ${object('{{inputs.parameters.kind}}', 'name: {{inputs.parameters.name}}')} }`;
const reading = (name, value, more = '') => `
main:
  steps:
    - [{ name: a, template: ok }]
    - [{ name: b, template: read, arguments: { parameters: [{ name: ${name}, value: "${value}" }] }, ${more} }]
arguments: { parameters: [{ name: p, value: Pod }] }
${reader}`;

test.for([
  { spec: reading('kind', 'Service'), rules: ['get services c'] },
  { spec: reading('kind', '{{item}}', 'withItems: [Pod, Service]'), rules: ['get pods c', 'get services c'] },
  { spec: reading('name', '{{= sprig.randAlpha(5) }}'), rules: ['get configmaps'] },
  { spec: reading('name', '{{workflow.parameters.p}}'), rules: ['get configmaps'] },
  { spec: reading('name', '{{workflow.parameters.p}}'), fixedParameters: ['p'], rules: ['get configmaps Pod'] },
  {
    spec: reading('kind', '{{steps.a.id}}'),
    rules: [],
    doubt: 'Step b: the kind of its object comes from {{steps.a.id}}, so no rule for its object is given.',
  },
  {
    spec: reading('kind', '{{workflow.parameters.p}}'),
    rules: ['get pods c'],
    doubt: '{{workflow.parameters.p}}, so the rules hold only for the value in the file.',
  },
  { spec: reading('kind', '{{item}}', 'withParam: "{{steps.a.id}}"'), rules: [], doubt: 'comes from {{item}}' },
  {
    spec: step('action: get, flags: [-n, "{{workflow.name}}"]'),
    rules: [],
    doubt: 'grant get on configmaps there yourself',
  },
  { spec: step('action: get, flags: [widget, w]', ''), rules: [], doubt: 'only the cluster knows the type "widget"' },
  {
    spec: step('action: get', object('Proxy', 'name: c', 'a.io/v1')),
    rules: ['get proxies.a.io c'],
    doubt: 'is taken to be',
  },
  {
    spec: step('action: get', object('Goose', 'name: c', 'a.io/v1')),
    customKinds: [{ group: 'a.io', kind: 'Goose', plural: 'geese', namespaced: false, shortNames: [] }],
    rules: ['get geese.a.io c everywhere'],
  },
  { spec: step('action: create, manifestFrom: { artifact: { name: m } }', ''), rules: [], doubt: 'is in an artifact' },
  {
    spec: step('action: create', '"{{workflow.labels.m}}"'),
    rules: [],
    doubt: 'manifest comes from {{workflow.labels.m}}',
  },
  {
    spec: 'main: { steps: [[{ name: a, template: "{{workflow.name}}" }]] }',
    rules: [],
    doubt: 'the name of its template',
  },
  { spec: `serviceAccountName: "{{workflow.name}}"\n${step('action: get')}`, rules: [], doubt: 'its service account' },
])('case %#: $rules, $doubt', ({ spec, rules, doubt, ...options }) => {
  const doubts = [doubt].filter(Boolean).map((text) => expect.stringContaining(text));
  expect(rights(spec, options)).toMatchObject({ rules, doubts });
});

test('covers every branch, hook and recursion, and no template that nothing calls', () => {
  const get = (name) => `{ name: ${name}, resource: { action: get, flags: [cm, ${name}] } }`;
  const { rules, roles } = rights(`
onExit: last
main:
  inputs: { parameters: [{ name: n, default: "0" }] }
  steps:
    - [{ name: maybe, template: first, when: "false", hooks: { h: { template: hook, expression: "false" } } }]
    - [{ name: again, template: main, arguments: { parameters: [{ name: n, value: "{{= asInt(inputs.parameters.n) + 1 }}" }] } }]
templates: [${['first', 'hook', 'last', 'unused'].map(get).join(', ')}]`);
  expect(rules).toEqual(['get configmaps first,hook,last']);
  expect(roles[0].rules[0].reasons).toEqual([
    { reason: 'runs in the agent', steps: ['onExit', 'maybe', 'maybe.hooks.h'] },
  ]);
});

test('an agent step may get the Secrets of its parameters, and a pod needs no right to them', () => {
  const { rules } = rights(`
    arguments: {parameters: [{name: a, valueFrom: {secretKeyRef: {name: first, key: k}}}, {name: b, valueFrom: {secretKeyRef: {name: second, key: k}}}]}
    main:
      steps:
      - - {name: pod, inline: {container: {image: i, args: ['{{workflow.parameters.b}}']}}}
        - name: call
          arguments: {parameters: [{name: x, value: '{{workflow.parameters.a}}'}]}
          inline:
            inputs: {parameters: [{name: x}, {name: z, valueFrom: {secretKeyRef: {name: third, key: k}}}]}
            http: {url: 'http://h/{{inputs.parameters.x}}', body: '{{inputs.parameters.z}}'}`);
  expect(rules).toEqual(['get secrets first,third']);
});

test.for([
  ['the workflow', '', { annotations: { 'workflows.argoproj.io/warm': 'true' } }, 2],
  ['the template around it', 'metadata: { annotations: { workflows.argoproj.io/warm: "true" } },', {}, 2],
  ['nothing', '', {}, 0],
] as const)('a step that %s makes warm has the rights of a worker', ([, own, metadata, count]) => {
  const workflow = workflowOf(`main: { ${own} steps: [[{ name: a, template: ok }]] }`, metadata);
  const { roles } = rightsOf(workflow, { ...noFiles, customKinds: [], fixedParameters: [] });
  expect(
    roles.flatMap(({ rules }) => rules).filter(({ resource }) => resource.startsWith('workflowtasksets')),
  ).toHaveLength(count);
});
