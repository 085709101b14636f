import { readYaml } from '@tiphys/core';
import { expect, test } from 'vitest';
import { needsResultOf, readsResultOf } from './result-readers.ts';

const passing = (value, more = '') =>
  `{name: b, ${more} arguments: {parameters: [{name: p, value: ${JSON.stringify(value)}}]}}`;
const result = '{{tasks.a.outputs.result}}';

test.each([
  ['certain', 'an argument', passing(result, 'depends: a,')],
  ['certain', 'an argument after a success', passing(result, 'depends: a.Succeeded && c,')],
  ['certain', 'an expression', passing("{{= tasks['a']['outputs']['result'] }}")],
  ['certain', 'a condition', `{name: b, when: "${result} == x"}`],
  ['certain', 'a loop', `{name: b, withParam: "${result}"}`],
  ['possible', 'a task with a condition', passing(result, 'when: "1 == 2",')],
  ['possible', 'a task for failures', passing(result, 'depends: a.Failed,')],
  ['possible', 'a hook', `{name: b, hooks: {exit: ${passing(result)}}}`],
  ['possible', 'one branch of an expression', passing("{{= x ? tasks.a.outputs.result : '' }}")],
  ['possible', 'a name that is worked out', passing('{{= tasks[x].outputs.result }}')],
  ['possible', 'all outputs', passing('{{= toJson(tasks.a.outputs) }}')],
  ['possible', 'plain text', passing('see tasks.a.outputs.result')],
  ['none', 'a parameter', passing("{{tasks.a.outputs.parameters.result}} {{= tasks.a.outputs['parameters'].p }}")],
  ['none', "another task's result", passing('{{tasks.aa.outputs.result}}')],
])('a read is %s in %s', (want, _, task) => {
  const template = readYaml(`dag: {tasks: [{name: a}, ${task}]}`);
  expect([readsResultOf(template, 'a'), needsResultOf(template, 'a')]).toEqual([want !== 'none', want === 'certain']);
});
