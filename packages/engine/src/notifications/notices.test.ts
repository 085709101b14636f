import { annotations, noticesOf } from '@tiphys/core';
import { expect, test } from 'vitest';
import { workflowFromCron } from '../cron/child.ts';
import { Stage } from '../testing/stage.ts';
import { notificationOf } from './formats.ts';
import { withNotices } from './notices.ts';

const subscribe = (rest) => `notifications.argoproj.io/subscribe.${rest}`;
const all = { [subscribe('chat')]: '' };
const steps = (template) => `main: {steps: [[{name: a, template: ${template}}]]}`;

/** What a write would add, and then what the notifier does. */
function take(stage) {
  stage.workflow = withNotices(stage.workflow, stage.now);
  const notices = noticesOf(stage.workflow);
  delete stage.workflow.metadata.annotations?.[annotations.notices];
  stage.rebuild();
  return notices.map(({ trigger, service, recipient, step }) =>
    [trigger, service, recipient, step?.name].filter(Boolean).join(' '),
  );
}

test.for([
  { spec: steps('ok'), given: all, want: ['on-succeeded chat'] },
  { spec: steps('fail'), given: all, want: ['on-failed chat a'] },
  { spec: `${steps('ok')}\nonExit: fail`, given: all, want: ['on-failed chat wf.onExit'] },
  { spec: steps('missing'), given: all, want: ['on-failed chat'] },
  { spec: steps('wait'), given: all, want: ['on-waiting chat a'] },
  { spec: steps('fail'), given: { ...all, [annotations.onFailure]: 'hold' }, want: ['on-waiting chat a'] },
  { spec: steps('ok'), given: { ...all, [annotations.breakBefore]: 'step=a' }, want: ['on-waiting chat a'] },
  { spec: steps('ok'), given: { [subscribe('on-failed.chat')]: '' }, want: [] },
  {
    spec: steps('fail'),
    given: { [subscribe('on-failed.chat')]: 'x; y', [subscribe('chat')]: 'x' },
    want: ['on-failed chat x a', 'on-failed chat y a'],
  },
])('$spec with $given is told once', ({ spec, given, want }) => {
  const stage = new Stage(spec, { annotations: { ...given } }).play();
  expect([take(stage), take(stage)]).toEqual([want, []]);
});

test('each run and each wait is told', () => {
  const stage = new Stage(
    'main: {steps: [[{name: a, template: wait}], [{name: b, template: wait}], [{name: c, template: gate}]]}',
    { annotations: { ...all } },
  );
  const told = [
    take(stage),
    take(stage.request('resume')),
    take(stage.request('resume').play()),
    take(stage.retry({}).play()),
    take(stage.retry().play()),
  ];
  expect(told.flat()).toEqual([
    'on-waiting chat a',
    'on-waiting chat b',
    'on-failed chat c',
    'on-failed chat c',
    'on-succeeded chat',
  ]);
});

test("a schedule's subscriptions pass to its workflows", () => {
  const cron = { metadata: { annotations: { ...all, other: '' } }, spec: { workflowSpec: {} } };
  expect(workflowFromCron(cron).metadata.annotations).toEqual(all);
});

test("a step's text stays text in Slack", () => {
  const step = { id: 'wf-1', name: '<!channel>', message: 'a & b' };
  const notification = {
    id: '',
    event: '',
    trigger: 'on-failed',
    service: '',
    phase: '',
    time: '',
    recipient: 'ops',
    step,
    workflow: { namespace: 'ns', name: 'wf', uid: 'u' },
  } as const;
  expect(notificationOf(notification, 'slack', 'https://ui/').body).toEqual({
    channel: 'ops',
    text: '<https://ui/workflows/ns/wf?uid=u&amp;nodeId=wf-1|ns/wf> failed.\nStep &lt;!channel&gt;: a &amp; b',
  });
});
