import { readFileSync } from 'node:fs';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { DatabaseError } from '@tiphys/core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { isPostgresql, isThorough, serverKinds, startServer } from '../testing/index.ts';
import { signingIn } from '../testing/signing-in.ts';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 300_000 });

const cases = {
  postgresql: [
    [{}, { none: 'plain', offered: 'tls', required: 'tls', refused: 'plain' }],
    [
      { ssl: true, sslMode: 'prefer' },
      { none: 'plain', offered: 'tls', required: 'tls', refused: 'plain' },
    ],
    [
      { ssl: true, sslMode: 'allow' },
      { none: 'plain', offered: 'plain', required: 'tls', refused: 'plain' },
    ],
    [{ ssl: true }, { none: 'plain', offered: 'tls', required: 'tls', refused: 'plain' }],
    [{ sslMode: 'require' }, { none: 'fails', offered: 'tls' }],
    [{ sslMode: 'verify-ca' }, { none: 'fails', offered: 'fails' }],
    [{ sslMode: 'verify-full' }, { none: 'fails', offered: 'fails' }],
    [{ sslMode: 'disable' }, { offered: 'plain', required: 'fails' }],
    [
      { ssl: false, sslMode: 'require' },
      { none: 'plain', offered: 'plain', required: 'fails' },
    ],
  ],
  mysql: [
    [{}, { none: 'plain', offered: 'tls', required: 'tls' }],
    [{ options: { tls: 'preferred' } }, { none: 'plain', offered: 'tls', required: 'tls' }],
    [{ options: { tls: 'skip-verify' } }, { none: 'fails', offered: 'tls' }],
    [{ options: { tls: 'true' } }, { none: 'fails', offered: 'fails' }],
    [{ options: { tls: 'skip-verify', allowFallbackToPlaintext: 'true' } }, { none: 'plain', offered: 'tls' }],
    [{ options: { tls: 'false' } }, { none: 'plain', offered: 'plain' }],
  ],
};

const cipherQueries = {
  postgresql: 'select cipher as "Value" from pg_stat_ssl where pid = pg_backend_pid()',
  mysql: "show session status like 'Ssl_cipher'",
};

describe.each(serverKinds.filter((kind) => (isThorough ? kind !== 'pgbouncer' : kind === 'postgresql')))(
  'on %s',
  (kind) => {
    const family = isPostgresql(kind) ? 'postgresql' : 'mysql';
    let server;
    let database;

    beforeAll(async () => {
      server = await startServer(kind);
      database = await server.createDatabase();
    });
    afterAll(() => server?.stop());

    /** As the server sees it. */
    const transportOf = (client) =>
      client.query(cipherQueries[family]).then(
        ([{ Value }]) => (Value ? 'tls' : 'plain'),
        (error) => (error instanceof DatabaseError ? 'fails' : error),
      );

    describe.each(Object.keys(cases[family][0][1]))('where TLS is %s', (tls) => {
      beforeAll(() => server.restart(tls));

      const rows = cases[family].filter(([, want]) => want[tls]).map(([settings, want]) => [settings, want[tls]]);
      test.each(rows)('the settings %j give: %s', async (settings, want) => {
        const client = database.with(settings);
        expect(await Promise.all([1, 2, 3].map(() => transportOf(client)))).toEqual([want, want, want]);
      });
    });

    test('a certificate from a trusted authority passes, under its own name alone', async () => {
      await server.restart('offered');
      const usual = getCACertificates();
      onTestFinished(() => setDefaultCACertificates(usual));
      setDefaultCACertificates([readFileSync(server.certificateFile, 'utf8')]);
      const verified = family === 'mysql' ? { options: { tls: 'true' } } : { sslMode: 'verify-full' };
      for (const host of ['localhost', '127.0.0.1'])
        expect(await transportOf(database.with({ ...verified, host }))).toBe('tls');
      expect(await transportOf(database.with({ ...verified, host: '::ffff:127.0.0.1' }))).toBe('fails');
    });

    describe('with the settings that Argo takes', () => {
      beforeAll(() => server.restart('offered'));
      signingIn(family, () => ({ server, database }));
    });

    test('a client follows a server that gains and loses TLS', async () => {
      const client = database.with({});
      const seen = [];
      for (const tls of ['none', 'offered', 'none']) {
        await server.restart(tls);
        seen.push(await transportOf(client));
      }
      expect(seen).toEqual(['plain', 'tls', 'plain']);
    });
  },
);
