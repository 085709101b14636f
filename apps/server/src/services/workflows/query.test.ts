import { expect, test } from 'vitest';
import { matches, parseQuery } from './query.ts';

const select = (fieldSelector, more = {}) => ({ listOptions: { fieldSelector }, ...more });
const day = (number) => `2026-01-0${number}T00:00:00Z`;
const workflow = {
  metadata: { name: 'build-7', namespace: 'a', creationTimestamp: day(2) },
  status: { startedAt: day(3) },
};

test.each([
  [select('metadata.namespace=a'), 'a'],
  [select('metadata.namespace==a', { namespace: 'a' }), 'a'],
  [select('metadata.namespace!=a'), undefined],
  [select('metadata.namespace='), undefined],
  [select('metadata.namespace!=a', { namespace: 'b' }), 'b'],
])('access is checked for all that %j covers', (request, namespace) => {
  expect(parseQuery(request).namespace).toBe(namespace);
});

test.each([
  [select('metadata.name=build'), false],
  [select('metadata.name=build', { nameFilter: 'Prefix' }), true],
  [select('metadata.name=ld-', { nameFilter: 'Contains' }), true],
  [select('metadata.name!=build-7'), false],
  [select('metadata.namespace!=a'), false],
  [select(`spec.startedAt>${day(2)},spec.startedAt<${day(4)},ext.showRemainingItemCount=true`), true],
  [select(`spec.startedAt>${day(4)}`), false],
  [{ createdAfter: day(1) }, true],
  [{ createdAfter: day(3) }, false],
  [{ finishedBefore: day(9) }, false],
])('%j matches a running workflow: %s', (request, wanted) => {
  expect(matches(parseQuery(request), workflow)).toBe(wanted);
});

test.each([
  [select('status.phase=Failed'), 'cannot be selected by "status.phase"'],
  [select('metadata.namespace=a', { namespace: 'b' }), 'two namespaces'],
  [select('spec.startedAt>noon'), 'spec.startedAt must be a time'],
  [{ nameFilter: 'Like' }, 'nameFilter must be one of'],
  [{ listOptions: { continue: '-1' } }, 'listOptions.continue'],
  [{ listOptions: { limit: -1 } }, 'listOptions.limit'],
])('%j is refused', (request, message) => {
  expect(() => parseQuery(request)).toThrow(message);
});
