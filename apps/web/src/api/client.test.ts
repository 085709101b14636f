import { expect, test } from 'vitest';
import { filtersIn, listRequest } from '../list/filters.ts';
import { restForm, route } from './client.ts';

test("a user's text stays one segment of a path and one value of a query", () => {
  expect(restForm('GetWorkflow', { namespace: 'a/b', name: 'c?d', uid: 'e&f=g' }).path).toBe(
    'api/v1/workflows/a%2Fb/c%3Fd?uid=e%26f%3Dg',
  );
  expect(route`a/${'b/#'}?c=${'&'}`).toBe('a/b%2F%23?c=%26');
});

test('what is not in the path of a write is its body', () => {
  expect(restForm('RetryWorkflow', { namespace: 'a', name: 'b', parameters: ['c=d'] })).toEqual({
    method: 'PUT',
    path: 'api/v1/workflows/a/b/retry',
    body: '{"parameters":["c=d"]}',
  });
});

test.each([
  ['', {}],
  [
    'phase=Failed&phase=Error&phase=x)&label=a=b&label=c',
    { 'listOptions.labelSelector': 'a=b,c,workflows.argoproj.io/phase in (Failed,Error)' },
  ],
  ['name=+A,metadata.x=y', { 'listOptions.fieldSelector': 'ext.search=A%2Cmetadata.x%3Dy' }],
  [
    'age=1h&limit=9999&offset=20',
    { createdAfter: '1970-01-01T01:00:00Z', 'listOptions.limit': '500', 'listOptions.continue': '20' },
  ],
  ['approval=true', { 'listOptions.labelSelector': 'workflows.argoproj.io/awaiting-approval' }],
  ['age=constructor&limit=-1&offset=x', {}],
])('the address ?%s asks for a list', (query, want) => {
  const { path } = restForm('ListWorkflows', listRequest(filtersIn(new URLSearchParams(query)), 7_200_000));
  const always = { 'listOptions.limit': '50', 'listOptions.continue': '0' };
  expect(Object.fromEntries(new URLSearchParams(path.split('?')[1]))).toEqual({ ...always, ...want });
});
