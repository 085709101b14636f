import { bigNumber } from '@tiphys/core';
import { expect, test } from 'vitest';
import { conditionsOf, judge } from './conditions.ts';

const object = {
  status: {
    phase: 'Running',
    ready: true,
    failed: 2,
    none: null,
    big: bigNumber('9007199254740993'),
    conditions: [{ status: 'True' }],
  },
};

test.each([
  ['status.phase == Running', '', 'Succeeded'],
  ['status.phase == Running, status.failed < 2', '', undefined],
  ['status.ready=true, status.conditions.0.status=True, status.big > 9007199254740992', '', 'Succeeded'],
  ['status.missing != x, status.none, !status.constructor, !status.conditions.length', '', 'Succeeded'],
  ['status.phase == Running', 'status.phase == Failed, status.failed > 1', 'Failed'],
  ['', 'status.phase in (Failed, Error)', 'Succeeded'],
])('success %j and failure %j give %s', (successCondition, failureCondition, phase) => {
  expect(judge(conditionsOf({ action: 'get', successCondition, failureCondition })!, object)?.phase).toBe(phase);
});
