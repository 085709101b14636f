import { isLabelValue } from '@tiphys/core';
import { expect, test } from 'vitest';
import { generatedNames, nodeLabelValue } from './marks.ts';

test('long node IDs give distinct label values', () => {
  const values = ['1', '2'].map((hash) => nodeLabelValue(`${'w'.repeat(63)}-${hash}`));
  expect(values.every(isLabelValue)).toBe(true);
  expect(new Set(values).size).toBe(2);
  expect(nodeLabelValue('wf-123')).toBe('wf-123');
});

test('generated names follow their seed and fit in a label', () => {
  const prefix = `${'p'.repeat(70)}-`;
  expect(generatedNames(prefix, 'a')).toEqual(generatedNames(prefix, 'a'));
  const names = [...generatedNames(prefix, 'a'), ...generatedNames(prefix, 'b')];
  expect(new Set(names).size).toBe(10);
  expect(names.every(isLabelValue)).toBe(true);
});
