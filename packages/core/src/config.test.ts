import { expect, test } from 'vitest';
import { readConfig } from './config.ts';

test("reads both of Argo's forms, and lists the keys that it does not act on", () => {
  const want = { config: { parallelism: 5, nodeEvents: { enabled: false } }, ignored: ['unheardOf'] };
  expect(readConfig({ parallelism: '5', nodeEvents: 'enabled: false\r\n', unheardOf: 'x' })).toEqual(want);
  expect(readConfig({ config: 'parallelism: 5\nnodeEvents: {enabled: no}\nunheardOf: x' })).toEqual(want);
});

test.each([
  [{ parallelism: 'many' }, 'parallelism: must be a whole number'],
  [{ artifactRepository: 's3: {buckt: b}' }, 'Did you mean "bucket"?'],
  [{ images: '{' }, 'images: line 1'],
  [{ resourceNodeType: 'Pod' }, 'must be Plugin or ResourceMonitor'],
  [{ podGCDeleteDelayDuration: 'soon' }, 'podGCDeleteDelayDuration: invalid duration'],
])('refuses %o', (data, message) => {
  expect(() => readConfig(data)).toThrow(message);
});
