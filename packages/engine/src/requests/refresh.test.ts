import { answerTo } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { Stage } from '../testing/stage.ts';

const pod = (name, command, more = '') => `{name: ${name}, container: {image: i, command: [${command}]}, ${more}}`;
const step = (name, more = '') => `{name: ${name}, template: ${name}, ${more}}`;
const usual = {
  main: `steps: [[${step('train')}], [${step('check')}, ${step('slow')}], [${step('publish')}]]`,
  train: pod('train', `exit, '0'`),
  check: pod('check', `exit, '1'`),
  slow: pod('slow', 'hang'),
  publish: pod('publish', `exit, '0'`),
  spec: '',
};
function templateWith(changes = {}) {
  const { main, spec, ...leaves } = { ...usual, ...changes };
  return `{entrypoint: main, ${spec} templates: [{name: main, ${main}}, ${Object.values(leaves).join(', ')}]}`;
}
const mended = { check: pod('check', `exit, '0'`) };

const ways = {
  workflowTemplateRef: 'workflowTemplateRef: {name: t}',
  templateRef: 'main: {steps: [[{name: all, templateRef: {name: t, template: main}}]]}',
};

function edited(spec, changes, { config = {}, hasEnded = false } = {}) {
  const stage = new Stage(spec, { templates: { t: templateWith() }, config }).play();
  if (hasEnded) stage.end(stage.live[0]);
  stage.options.templates.t = templateWith(changes);
  return stage;
}
const answerOf = (stage) => answerTo(stage.workflow, 'retry');
const names = (stage) => stage.started.map((name) => name.replace('all.', ''));

describe.each(Object.entries(ways))('by %s,', (_, spec) => {
  test.each([false, true])("a refresh runs today's template for what has yet to run (ended: %s)", (hasEnded) => {
    const stage = edited(spec, { ...mended, publish: pod('publish', 'say, new') }, { hasEnded });
    stage.retry({ refreshTemplates: true }).play();
    if (!hasEnded) stage.end(stage.live[0]).play();
    expect([stage.status.phase, names(stage)]).toEqual(['Succeeded', ['check', 'publish']]);
    expect(JSON.stringify(stage.podOf(stage.started[1]))).toContain('"new"');
  });

  test('a plain retry runs the stored copy, and says that it is out of date', () => {
    const stage = edited(spec, mended).retry({}).play();
    expect(answerOf(stage)).toMatchObject({
      applied: true,
      message: expect.stringContaining('The template "t" has changed'),
    });
    expect(stage.node(stage.started[0]).phase).toBe('Failed');
    expect(answerOf(edited(spec, {}).retry({})).message).toBeUndefined();
  });

  const reads = `arguments: {parameters: [{name: p, value: '{{steps.train.outputs.parameters.num}}'}]}`;
  test.each([
    {
      changes: { main: `steps: [[${step('publish')}], [${step('check')}, ${step('slow')}]]` },
      says: 'step "train" in template "main" is kept, but has gone or moved',
    },
    {
      changes: { main: usual.main.replace('[[', `[[{name: lint, template: train}, `) },
      says: 'now comes after "lint"',
    },
    { changes: { main: dagOfAll() }, says: 'is of another kind' },
    {
      changes: { slow: pod('slow', 'hang', 'timeout: 1s') },
      says: `step "slow" is running, and its template's timeout changed`,
    },
    { changes: { slow: pod('slow', 'hang', 'retryStrategy: {}') }, says: 'has gained or lost a retryStrategy' },
    {
      changes: {
        main: usual.main.replace(step('publish'), step('publish', reads)),
        train: pod('train', `exit, '0'`, 'outputs: {parameters: [{name: num, valueFrom: {path: /n}}]}'),
      },
      says: 'step "publish" now reads outputs.parameters.num of step "train", which did not give it',
    },
    { changes: { check: '{name: check}' }, says: "today's templates are invalid" },
  ])('a refresh is refused: $says', ({ changes, says }) => {
    const stage = edited(spec, changes);
    const { status } = stage;
    expect(answerOf(stage.retry({ refreshTemplates: true })).message).toContain(says);
    expect(stage.status).toEqual(status);
  });
});

function dagOfAll() {
  return `dag: {tasks: [${['train', 'check', 'slow'].map((name) => step(name)).join(', ')}]}`;
}

test('a refresh takes a step that is added after those that are kept', () => {
  const main = usual.main.replace(/]]$/, `], [{name: extra, template: train}]]`);
  const stage = edited(ways.workflowTemplateRef, { ...mended, main }, { hasEnded: true });
  expect(stage.retry({ refreshTemplates: true }).play().started).toEqual(['check', 'publish', 'extra']);
});

test("under restrictions, a refresh holds what was submitted to today's template", () => {
  const config = { workflowRestrictions: { templateReferencing: 'Strict' } };
  const choices = (values) => ({ spec: `arguments: {parameters: [{name: env, value: dev, enum: [${values}]}]},` });
  const stage = new Stage(`${ways.workflowTemplateRef}\narguments: {parameters: [{name: env, value: prod}]}`, {
    templates: { t: templateWith(choices('dev, prod')) },
    config,
  }).play();
  stage.options.templates.t = templateWith(choices('dev'));
  expect(answerOf(stage.retry({ refreshTemplates: true }))).toMatchObject({
    applied: false,
    message: expect.stringContaining("'prod' is not one of dev"),
  });
});

test('under Secure, a refresh is how a workflow takes an edited template', () => {
  const config = { workflowRestrictions: { templateReferencing: 'Secure' } };
  const retried = (options) =>
    edited(ways.workflowTemplateRef, mended, { config, hasEnded: true }).retry(options).play();
  expect(retried({ refreshTemplates: true }).status.phase).toBe('Succeeded');
  expect(retried({}).status.phase).toBe('Error');
});
