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
  [`postgresql: {${server}, awsRDSToken: {enabled: true}}`, 'awsRDSToken needs ssl: true'],
  [`postgresql: {${server}, ssl: true, awsRDSToken: {enabled: true}, azureToken: {enabled: true}}`, 'only one of'],
  ['mysql: {host: h, database: d, userNameSecret: {name: s, key: u}}', 'mysql.passwordSecret is required'],
  [`mysql: {${server}}, reconnectionConfig: {maxRetries: -1}`, 'maxRetries cannot be less than 0'],
  [`mysql: {${server}, options: {timeout: soon}}`, 'mysql.options.timeout: invalid duration'],
  [`mysql: {${server}, options: {'a = 1; b': '2'}}`, 'neither an option nor the name of a variable'],
  [`mysql: {${server}, options: {tls: custom}}`, 'mysql.options.tls: must be true, false, skip-verify or preferred'],
  [`mysql: {${server}}, archiveTTL: a week`, 'persistence.archiveTTL: invalid duration'],
  [`mysql: {${server}}, archiveLabelSelector: {matchExpressions: [{key: a, operator: Is}]}`, 'archiveLabelSelector'],
])('persistence {%s} is refused', (settings, message) => {
  expect(() => readConfig({ persistence: `{${settings}}` })).toThrow(message);
});

test.each([
  'postgresql: {host: h, database: d, userNameSecret: {name: s, key: u, optional: false}, azureToken: {enabled: true}}',
  `postgresql: {${server}, ssl: true, sslMode: allow, awsRDSToken: {enabled: true, region: eu-west-1}}`,
  `mysql: {${server}, options: {tls: 1, parseTime: true, loc: UTC, timeout: 5s, wait_timeout: 600}}`,
  `mysql: {${server}}, reconnectionConfig: {maxRetries: 5, baseDelaySeconds: 0, maxDelaySeconds: 30, retryMultiple: 1.5}`,
])("Argo's persistence {%s} is taken", (settings) => {
  expect(readConfig({ persistence: `{${settings}}` }).config.persistence).toBeDefined();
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
