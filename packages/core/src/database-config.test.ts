import { expect, test } from 'vitest';
import { readConfig } from './config.ts';
import { archiveTtlMs, awaitsArchiving } from './database-config.ts';
import { labels } from './labels.ts';

const server = 'host: h, database: d, userNameSecret: {name: s, key: u}, passwordSecret: {name: s, key: p}';

test.each([
  ['archive: true', 'persistence: needs exactly one of postgresql and mysql'],
  [`postgresql: {${server}}, mysql: {${server}}`, 'exactly one'],
  ['postgresql: {host: h}', 'persistence.postgresql.database'],
  [`postgresql: {${server}, sslMode: maybe}`, 'sslMode must be one of'],
  [`postgresql: {${server}, awsRDSToken: {enabled: true}}`, 'awsRDSToken is not supported'],
  [`mysql: {${server}, options: {tls: custom}}`, 'tls=custom is not supported'],
  [`mysql: {${server}}, archiveTTL: a week`, 'persistence.archiveTTL: invalid duration'],
  [`mysql: {${server}}, archiveLabelSelector: {matchExpressions: [{key: a, operator: Is}]}`, 'archiveLabelSelector'],
])('persistence {%s} is refused', (settings, message) => {
  expect(() => readConfig({ persistence: `{${settings}}` })).toThrow(message);
});

test.each([
  ['180d', 180 * 86_400_000],
  ['90m', 5_400_000],
  ['0d', undefined],
  [undefined, undefined],
])('an archiveTTL of %s is %s ms', (archiveTTL, want) => {
  expect(archiveTtlMs({ archiveTTL })).toBe(want);
});

test.each([
  { name: 'a completed workflow does', want: true },
  { name: 'a running one does not', phase: 'Running', want: false },
  { name: 'an archived one does not', own: { [labels.archivingStatus]: 'Archived' }, want: false },
  { name: 'a copy that was created again does', own: { [labels.archivingStatus]: 'Persisted' }, want: true },
  { name: 'one that the selector leaves out does not', own: { keep: 'no' }, want: false },
  { name: 'none does with the archive off', archive: false, want: false },
])('$name await archiving', ({ phase = 'Failed', own, archive = true, want }) => {
  const persistence = { archive, archiveLabelSelector: { matchLabels: { keep: 'yes' } } };
  const workflow = { metadata: { labels: { keep: 'yes', ...own } }, status: { phase } };
  expect(awaitsArchiving(workflow, { persistence })).toBe(want);
});
