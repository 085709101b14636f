import { expect, test } from 'vitest';
import { slimPod } from '../pod/slim.ts';
import { play, Stage } from '../testing/stage.ts';

const secretKeyRef = { name: 's', key: 'k' };
const given = (more = '') =>
  `arguments: {parameters: [{name: t, valueFrom: {secretKeyRef: {name: s, key: k}}}, {name: code, value: 0}, ${more}]}`;
const pass = (value) => `arguments: {parameters: [{name: t, value: '${value}'}]}`;
const tag = '{{inputs.parameters.t}}';
const takes = 'inputs: {parameters: [{name: t}]}';
const mainOf = (pod) => pod.spec.containers.find(({ name }) => name === 'main');

/** The arguments as the kubelet expands them. */
function argsOf(pod, value = 'VALUE') {
  const { env, args } = mainOf(pod);
  const names = new Set(env.flatMap(({ name, valueFrom }) => (valueFrom?.secretKeyRef ? name : [])));
  return args.map((text) =>
    text.replaceAll(/\$\$|\$\(([^)]*)\)/g, (all, name) => (all === '$$' ? '$' : names.has(name) ? value : all)),
  );
}

test('a secret passes through templates and attempts as a reference', () => {
  const stage = play(`
    ${given()}
    main: {${takes}, dag: {tasks: [{name: a, template: inner, ${pass(tag)}}]}}
    templates:
    - {name: inner, ${takes}, steps: [[{name: x, template: ok}], [{name: b, template: leaf, ${pass(tag)}}]]}
    - {name: leaf, retryStrategy: {limit: 1}, inputs: {parameters: [{name: t}, {name: num, default: '{{retries}}'}]},
       container: {image: i, command: [exit, '1'], args: ['{{inputs.parameters.num}}:${tag}']}}`);
  expect(stage.node('a.b(1)').inputs.parameters[0]).toEqual({ name: 't', valueFrom: { secretKeyRef } });
  expect(argsOf(stage.podOf('a.b(1)'))).toEqual(['1:VALUE']);
  expect(mainOf(stage.podOf('a.b(1)')).env[0].valueFrom).toEqual({ secretKeyRef });
  expect(stage.podOf('a.b(1)').spec.containers).toHaveLength(1);
});

test.for([`$${tag}`, `$(echo ${tag})`, `$(a) $(b ${tag} ${tag})`])('a secret reaches %s', (text) => {
  const stage = play(`{${given()}, main: {${takes}, container: {image: i, command: [exit, '0'], args: ['${text}']}}}`);
  expect(argsOf(stage.podOf('wf'))).toEqual([text.replaceAll(tag, 'VALUE')]);
});

test.for([
  { from: 'a step', step: `{name: b, template: leaf, ${pass('{{steps.a.outputs.result}}')}}`, more: '' },
  {
    from: 'a loop',
    step: `{name: b, template: leaf, withParam: '["{{steps.a.outputs.result}}"]', ${pass('{{item}}')}}`,
    more: '',
  },
  {
    from: 'an event',
    step: `{name: b, template: leaf, ${pass('{{workflow.parameters.e}}')}}`,
    more: `{name: e, value: '{{="{"}}{workflow.parameters.t}}'}`,
  },
])('text from $from does not become a reference', ({ step, more }) => {
  const stage = play(`
    ${given(more)}
    main: {steps: [[{name: a, inline: {container: {image: i, command: [say, '{{="{"}}{workflow.parameters.t}}']}}}], [${step}]]}
    templates: [{name: leaf, ${takes}, container: {image: i, command: [exit, '0'], args: ['${tag}']}}]`);
  expect(argsOf(stage.podOf(stage.started[1]))).toEqual(['{{workflow.parameters.t}}']);
});

test.for([
  `{{workflow.parameters.{{workflow.parameters.name}}}}`,
  '{{=toJson(workflow.parameters)}}',
  '{{=workflow.parameters[workflow.parameters.name]}}',
])('%s, which lint cannot follow, ends the step', (text) => {
  const stage = play(`{${given('{name: name, value: t}')}, main: {container: {image: i, command: [say, '${text}']}}}`);
  expect(stage.status).toMatchObject({
    phase: 'Error',
    message: expect.stringContaining('workflow.parameters.t is a secret'),
  });
});

test('a reference that was changed in the status is not believed', () => {
  const stage = new Stage(`
    ${given()}
    main: {${takes}, steps: [[{name: a, template: ok}], [{name: b, inline: {container: {image: i, command: [hang], args: ['${tag}']}}}]]}`);
  stage.edit(({ status }) => (status.nodes.wf.inputs.parameters[0].valueFrom.secretKeyRef.name = 'other')).end('a');
  expect(mainOf(stage.podOf('b')).env[0].valueFrom).toEqual({ secretKeyRef });
});

test('under restrictions only the template may name a Secret', () => {
  const templates = {
    lib: `{entrypoint: m, ${given()}, templates: [{name: m, container: {image: i, command: [say, '{{workflow.parameters.t}}']}}]}`,
  };
  const options = { templates, config: { workflowRestrictions: { templateReferencing: 'Strict' } } };
  expect(play('workflowTemplateRef: {name: lib}', options).status.phase).toBe('Succeeded');
  const own = play(`{workflowTemplateRef: {name: lib}, ${given().replace('name: s', 'name: other')}}`, options);
  expect(own.status.message).toContain('secretKeyRef may not be set');
});

test("the messages of a secret's containers are not read", () => {
  const stage = play(`{${given()}, main: {${takes}, container: {image: i, command: [exit, '1'], args: ['${tag}']}}}`);
  const containerStatuses = [
    { name: 'main', state: { terminated: { exitCode: 1, message: 'exec format error: VALUE' } } },
  ];
  const [{ state }] = slimPod({ ...stage.podOf('wf'), status: { containerStatuses } }).status.containerStatuses;
  expect(state.terminated.message).toMatch(/^exec format error; the message is left out/);
});
