import { describe, expect, test } from 'vitest';
import { CALLEES, flow, problemsOf, resourceOf, workflowOf } from './testing/problems.ts';

const BOX = 'container: {image: busybox}';
const one = (text: string) => [expect.stringContaining(text)];
const workflow = (spec: string) => resourceOf('Workflow', flow(spec));

describe('a workflow', () => {
  test('is refused if the defaults would make it undecodable', () => {
    expect(problemsOf([workflowOf(BOX)], { workflowDefaults: { priority: 2 ** 31 } })).toEqual(
      one("in the controller's workflowDefaults, spec.priority: must be a whole number of at most 32 bits"),
    );
  });

  test.each([
    ['entrypoint: ""', 'spec.entrypoint: spec.entrypoint is required'],
    ['entrypoint: mian', `spec.entrypoint: template name 'mian' undefined. Did you mean "main"?`],
    ['entrypoint: take', 'spec.entrypoint: inputs.parameters.text was not supplied'],
    ['onExit: nope', "spec.onExit: template name 'nope' undefined"],
    ['hooks: {exit: {template: take}}', 'spec.hooks.exit: inputs.parameters.text was not supplied'],
    ['arguments: {parameters: [{name: p}]}', 'spec.arguments.parameters[0]: p.value or p.valueFrom is required'],
    ['arguments: {parameters: [{name: p, value: c, enum: [a, b]}]}', 'value should be present in enum list'],
    ['podGC: {strategy: OnPodSucess}', 'Did you mean "OnPodSuccess"?'],
    ['podGC: {labelSelector: {matchExpressions: [{key: a, operator: Near}]}}', 'spec.podGC.labelSelector: '],
    ['volumeClaimGC: {strategy: Never}', 'Use one of OnWorkflowCompletion, OnWorkflowSuccess.'],
    ['shutdown: Halt', "spec.shutdown: 'Halt' is not a valid shutdown strategy"],
    ['podResources: {limits: {memory: 2GB}}', 'spec.podResources.limits.memory: must be a quantity'],
    ['parallelism: -1', 'spec.parallelism: must be at least 0'],
    ['volumeClaimTemplates: [{spec: {}}]', 'spec.volumeClaimTemplates[0].metadata.name: is required'],
    [
      'workflowMetadata: {labelsFrom: {a: {expression: "("}}}',
      'spec.workflowMetadata.labelsFrom.a.expression: expected a value',
    ],
  ])('with %s is refused', (spec, problem) => {
    expect(problemsOf([workflowOf(BOX, spec)])).toEqual(one(problem));
  });

  test.each([
    ['a'.repeat(64), 'must not be more than 63 characters long (currently 64)'],
    ['My_Workflow', "'My_Workflow' is invalid"],
  ])('named %s is refused', (name, problem) => {
    expect(problemsOf([{ ...workflowOf(BOX), metadata: { name } }])).toEqual(one(`metadata.name: ${problem}`));
  });

  test('passes its arguments to its exit handler', () => {
    expect(problemsOf([workflowOf(BOX, 'onExit: take, arguments: {parameters: [{name: text, value: x}]}')])).toEqual(
      [],
    );
  });

  test('may leave an argument to the submitter, in lint', () => {
    expect(problemsOf([workflowOf(BOX, 'arguments: {parameters: [{name: p}]}')], { lint: true })).toEqual([]);
  });

  test('gets what it lacks from templateDefaults and workflowDefaults', () => {
    const main = 'container: {args: ["{{workflow.parameters.zone}}"]}';
    const workflowDefaults = flow('arguments: {parameters: [{name: zone, value: a}]}');
    expect(problemsOf([workflowOf(main)])).toHaveLength(2);
    expect(problemsOf([workflowOf(main, `templateDefaults: {${BOX}, parallelism: 2}`)], { workflowDefaults })).toEqual(
      [],
    );
  });
});

describe('references to other resources', () => {
  const extra = flow(`list: [
    {name: sized, container: {image: busybox, args: ["{{workflow.parameters.size}}"]}},
    {name: outer, steps: [[{name: a, template: sized}]]}]`).list;
  const spec = { entrypoint: 'take', arguments: flow('parameters: [{name: text}]'), templates: [...CALLEES, ...extra] };
  const library = resourceOf('WorkflowTemplate', spec, 'library');
  const calling = (ref: string) => workflowOf(`steps: [[{name: a, templateRef: {${ref}}}]]`);

  test('a template may leave parameters and their values to its users', () => {
    expect(problemsOf([library])).toEqual([]);
  });

  test('only the templates that are reached count', () => {
    expect(problemsOf([calling('name: library, template: run'), library])).toEqual([]);
  });

  test.each([
    ['name: libary, template: run', 'templateRef.name: WorkflowTemplate "libary" not found. Did you mean "library"?'],
    [
      'name: library, template: run, clusterScope: true',
      'ClusterWorkflowTemplate "library" not found. Set clusterScope to false.',
    ],
    [
      'name: library, template: rnu',
      'templateRef.template: template reference library.rnu not found. Did you mean "run"?',
    ],
    ['name: library, template: take', 'steps[0][0]: inputs.parameters.text was not supplied'],
    [
      'name: library, template: outer',
      'templateRef: in WorkflowTemplate "library", spec.templates[3].container.args[0]: failed to resolve {{workflow.parameters.size}}',
    ],
  ])('%s', (ref, problem) => {
    expect(problemsOf([calling(ref), library])).toEqual(one(problem));
  });

  test.each([
    ['arguments: {parameters: [{name: text, value: x}]}', []],
    ['', one('text.value or text.valueFrom is required')],
    ['templates: [{name: a}]', one('Templates is invalid field in spec')],
  ])('workflowTemplateRef with %s', (own, want) => {
    expect(problemsOf([workflow(`workflowTemplateRef: {name: library}, ${own}`), library])).toEqual(want);
  });

  test('templates may call each other in a ring', () => {
    const ring = (name: string, next: string) =>
      resourceOf(
        'WorkflowTemplate',
        flow(`templates: [{name: t, steps: [[{name: a, templateRef: {name: ${next}, template: t}}]]}]`),
        name,
      );
    expect(problemsOf([ring('a', 'b'), ring('b', 'a')])).toEqual([]);
  });
});

describe('a CronWorkflow', () => {
  const cron = (fields: object) =>
    resourceOf('CronWorkflow', {
      schedules: ['@daily'],
      workflowSpec: { entrypoint: 'run', templates: CALLEES },
      ...fields,
    });

  test.each(['* * * * *', '5/15 0-6,22 ? JAN-jun mon-fri', '@every 90m', 'CRON_TZ=Asia/Tokyo 0 9 * * *'])(
    'runs on %s',
    (schedule) => {
      expect(problemsOf([cron({ schedules: [schedule] })])).toEqual([]);
    },
  );

  test.each([
    [{ schedules: [] }, 'must have at least one schedule'],
    [{ schedules: ['* * * * * *'] }, 'expected exactly 5 fields, found 6'],
    [{ schedules: ['0 24 * * *'] }, '"24" is not a valid hour'],
    [{ schedules: ['*/0 * * * *'] }, '"*/0" is not a valid minute'],
    [{ schedules: Array(501).fill('@daily') }, 'at most 500'],
    [{ timezone: 'Mars/Olympus' }, 'unknown time zone'],
    [{ concurrencyPolicy: 'forbid' }, 'Did you mean "Forbid"?'],
    [{ stopStrategy: { expression: 'cronworkflow.failed >' } }, 'spec.stopStrategy.expression: expected a value'],
    [{ workflowSpec: {} }, 'spec.workflowSpec.entrypoint: spec.entrypoint is required'],
  ])('with %j is refused', (fields, problem) => {
    expect(problemsOf([cron(fields)])).toEqual(one(problem));
  });
});

test('a WorkflowEventBinding needs expressions that parse and a template that exists', () => {
  const spec = flow(`event: {selector: "payload."},
    submit: {workflowTemplateRef: {name: nope}, arguments: {parameters: [{name: p, valueFrom: {event: "["}}]}}`);
  expect(problemsOf([resourceOf('WorkflowEventBinding', spec)]).map((problem) => problem.split(':')[0])).toEqual([
    'spec.event.selector',
    'spec.submit.workflowTemplateRef.name',
    'spec.submit.arguments.parameters[0].valueFrom.event',
  ]);
});
