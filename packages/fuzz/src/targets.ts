import { deflateRawSync } from 'node:zlib';
import { assessPod, Slots } from '@tiphys/engine';
import { parseSchedule, validate } from '@tiphys/spec';
import { frame } from '@tiphys/step-protocol';
import { expressionTargets } from './expression-targets.ts';
import type { Target } from './target.ts';
import * as core from '@tiphys/core';

/** These errors quote the part of the text that is at fault. */
function named(...names: string[]): Target['isRefusal'] {
  return (error) => error instanceof Error && names.includes(error.name);
}

const never = (): boolean => false;

function isYamlRefusal(error: unknown, text: string): boolean {
  if (!(error instanceof core.YamlError)) return false;
  const { line, column } = error.position;
  return line >= 1 && column >= 1 && line + column <= text.length + 2;
}

/** The verdict on a step whose executor ended with this message. */
function verdictFor(message: string): unknown {
  const annotations = { [core.argoKey('step')]: JSON.stringify({ mains: ['main'], executors: ['wait'] }) };
  const names = ['main', 'wait'];
  const state = { terminated: { exitCode: 0, message } };
  const containerStatuses = names.map((name) => ({
    name,
    state,
    image: '',
    imageID: '',
    ready: false,
    restartCount: 0,
  }));
  const spec = { containers: names.map((name) => ({ name })) };
  return assessPod({ metadata: { annotations }, spec, status: { phase: 'Succeeded', containerStatuses } }, undefined);
}

function problemsOf(yaml: string): unknown {
  const { value, problems } = core.decode(core.workflowSpecSchema, core.readYaml(yaml));
  const workflow = { kind: 'Workflow', metadata: { name: 'a' }, spec: value };
  return problems.length > 0 ? problems : validate(workflow, { getTemplate: () => undefined });
}

const report = JSON.stringify({
  outputs: { result: 'x', parameters: [{ name: 'a', value: '1' }], artifacts: [{ name: 'b', s3: { key: 'k' } }] },
  exits: [{ container: 'main', code: 0, ending: 'ran', detail: 'a\nb' }],
  progress: '1/2',
});
const jsonWords = '{ } [ ] " : , null 1 -1 1e999 "a" "a": [] {} true';
const yamlWords = '- : ? , [ ] { } " \' | > # &a *a <<: !!int ! --- ... % a 1 0x1 1_0 .inf ~ a:';

export const targets: readonly Target[] = [
  ...expressionTargets,
  {
    name: 'cron',
    words: '* ? / - , 0 1 29 31 60 feb mon @every @daily 90m TZ= CRON_TZ= Asia/Tokyo',
    samples: ['*/5 1-3,7 29 feb ?', 'CRON_TZ=Pacific/Apia 0 0 30 2 *', '@every 1h30m'],
    read: (text) => new Slots([parseSchedule(text)], 0).next(Date.UTC(2011, 11, 1)),
    isRefusal: named('ScheduleError'),
  },
  {
    name: 'label-selector',
    words: 'a b/c . = == != ! > < in notin ( ) , 1',
    samples: ['a=b,!c,d.e/f in (g,h),i>1'],
    read: (text) => core.matchesTerms(core.parseLabelSelector(text), () => '1'),
    isRefusal: named('SelectorError'),
  },
  {
    name: 'field-selector',
    words: 'a . = == != ! , \\, \\=',
    samples: ['metadata.name!=a\\,b,phase==c'],
    read: core.parseFieldSelector,
    isRefusal: named('SelectorError'),
  },
  {
    name: 'duration',
    words: '1 0 . - + h m s ms µs',
    samples: ['-1h2.5m', '90'],
    read: core.parseDuration,
    isRefusal: named('DurationError'),
  },
  {
    name: 'resource-flags',
    words: '- -- -n -l --all --wait --cascade --field-selector = pod pod/a a , /',
    samples: ['pod,job a b -n x --cascade=orphan --grace-period 1', 'pod -l a=b'],
    read: (text) => core.parseResourceFlags('delete', text.split(' ')),
    isRefusal: named('FlagError', 'SelectorError'),
  },
  {
    name: 'termination-message',
    words: `${jsonWords} tiphys/1 json deflate end`,
    samples: [frame('json', report), frame('deflate', deflateRawSync(report).toString('base64'))],
    read: verdictFor,
    isRefusal: never,
  },
  {
    name: 'report',
    words: `${jsonWords} "misfit": "folders": "error": unwritable fault lost`,
    samples: [report, '{"misfit":{"architecture":"arm64","folders":["/a"]},"error":"e","inTaskResult":false}'],
    read: (text) => verdictFor(frame('json', text)),
    isRefusal: never,
  },
  {
    name: 'yaml',
    words: yamlWords,
    samples: ['a: &a {b: [1, "c", 0o7]}\nd:\n  <<: [*a, *a]\n  e: |\n    f\n---\n- ? g\n  : !!int 1\n'],
    read: core.readManifests,
    isRefusal: isYamlRefusal,
  },
  {
    name: 'spec',
    words: 'a main {{ }} {{= item inputs.parameters. tasks. . && ( - 1 , null {} []',
    samples: [
      `{entrypoint: main, arguments: {parameters: [{name: p, value: "1"}]}, templates: [
        {name: main, dag: {tasks: [{name: a, template: a, withSequence: {count: "2"}, when: "{{item}} == 1"},
          {name: b, template: a, depends: "a.Failed", arguments: {parameters: [{name: p, value: "{{tasks.a.id}}"}]}}]}},
        {name: a, inputs: {parameters: [{name: p, default: "{{=workflow.name}}"}]}, timeout: "1s",
          retryStrategy: {limit: "1", expression: "true"}, container: {image: "i", args: ["{{inputs.parameters.p}}"]}}]}`,
    ],
    read: problemsOf,
    isRefusal: isYamlRefusal,
  },
];
