import { annotations } from '@tiphys/core';
import { expect, test } from 'vitest';
import { nextRunAnnotation } from './run-number.ts';

test.each([
  [undefined, 'uid/1'],
  ['uid/1', 'uid/2'],
  ['archived/2', 'uid/3'],
  ['/NaN', 'uid/1'],
])('the run after %s is %s', (run, next) => {
  const metadata = { uid: 'uid', annotations: { [annotations.run]: run } };
  expect(nextRunAnnotation({ metadata })).toEqual({ [annotations.run]: next });
});
