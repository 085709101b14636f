import { DatabaseError } from '@tiphys/core';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { serverKinds, startServer } from '../testing/index.ts';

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
    [{ ssl: true }, { none: 'fails', offered: 'tls', required: 'tls', refused: 'fails' }],
    [{ sslMode: 'require' }, { none: 'fails', offered: 'tls' }],
    [{ sslMode: 'verify-ca' }, { none: 'fails', offered: 'fails' }],
    [{ sslMode: 'verify-full' }, { none: 'fails', offered: 'fails' }],
    [{ sslMode: 'disable' }, { offered: 'plain', required: 'fails' }],
    [
      { ssl: false, sslMode: 'require' },
      { none: 'plain', offered: 'plain', required: 'fails' },
    ],
  ],
  mariadb: [
    [{}, { none: 'plain', offered: 'tls', required: 'tls' }],
    [{ options: { tls: 'preferred' } }, { none: 'plain', offered: 'tls', required: 'tls' }],
    [{ options: { tls: 'skip-verify' } }, { none: 'fails', offered: 'tls' }],
    [{ options: { tls: 'true' } }, { none: 'fails', offered: 'fails' }],
    [{ options: { tls: 'false' } }, { none: 'plain', offered: 'plain' }],
  ],
};

const cipherQueries = {
  postgresql: 'select cipher as "Value" from pg_stat_ssl where pid = pg_backend_pid()',
  mariadb: "show session status like 'Ssl_cipher'",
};

describe.each(serverKinds)('on %s', (kind) => {
  let server;
  let database;

  beforeAll(async () => {
    server = await startServer(kind);
    database = await server.createDatabase();
  });
  afterAll(() => server?.stop());

  /** As the server sees it. */
  const transportOf = (client) =>
    client.query(cipherQueries[kind]).then(
      ([{ Value }]) => (Value ? 'tls' : 'plain'),
      (error) => (error instanceof DatabaseError ? 'fails' : error),
    );

  describe.each(Object.keys(cases[kind][0][1]))('where TLS is %s', (tls) => {
    beforeAll(() => server.restart(tls));

    const rows = cases[kind].filter(([, want]) => want[tls]).map(([settings, want]) => [settings, want[tls]]);
    test.each(rows)('the settings %j give: %s', async (settings, want) => {
      const client = database.with(settings);
      expect(await Promise.all([1, 2, 3].map(() => transportOf(client)))).toEqual([want, want, want]);
    });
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
});
