import { once } from 'node:events';
import { createServer } from 'node:http';
import { Signer } from '@aws-sdk/rds-signer';
import { afterEach, expect, test, vi } from 'vitest';

/** Tests of the ways to connect, for a suite that has started a server with TLS. */
export function signingIn(family, current) {
  afterEach(() => void vi.useRealTimers().unstubAllEnvs());

  test('the port may be in the host', async () => {
    const { database } = current();
    const { port } = database.config[family];
    expect(await database.with({ host: `127.0.0.1:${port}`, port: 0 }).query('select 1 as one')).toEqual([{ one: 1 }]);
  });

  test('reconnectionConfig waits for a server that is away, and without it a call fails at once', async () => {
    const { server, database } = current();
    const reconnectionConfig = { maxRetries: 1000, retryMultiple: 1 };
    let waiting: Promise<unknown> = Promise.resolve();
    await server.whileDown(async () => {
      waiting = database.with({}, { reconnectionConfig }).query('select 1 as one');
      await expect(database.with({}).query('select 1')).rejects.toThrow('ECONNREFUSED');
      const impatient = database.with({}, { reconnectionConfig: { maxRetries: 1 } });
      await expect(impatient.query('select 1')).rejects.toThrow('ECONNREFUSED');
    });
    expect(await waiting).toEqual([{ one: 1 }]);
  });

  if (family === 'mysql') mysqlOptions(current);
  else cloudTokens(current);
}

function mysqlOptions(current) {
  const withOptions = (options, section?) => current().database.with({ options }, section);

  test("Go's options are taken, and the others set the server's variables", async () => {
    const ofGo = { parseTime: 'true', loc: 'Local', charset: 'utf8', timeout: '30s', compress: 'true', tls: 'False' };
    const client = withOptions({ ...ofGo, time_zone: "'+08:00'", sql_mode: "'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'" });
    expect(await client.query('select @@time_zone as zone, @@sql_mode as mode')).toEqual([
      { zone: '+08:00', mode: 'ANSI_QUOTES' },
    ]);
    expect(await client.query("show session status like 'Compression'")).toMatchObject([{ Value: 'ON' }]);
  });

  test('a variable that the server lacks is named', async () => {
    await expect(withOptions({ parsetime: 'true' }).query('select 1')).rejects.toThrow(
      'mysql.options.parsetime: Unknown system variable',
    );
  });

  test('readTimeout ends a silent call, and the next one works', async () => {
    const client = withOptions({ readTimeout: '1s' });
    await expect(client.query('select sleep(30)')).rejects.toThrow('readTimeout');
    expect(await client.query('select 1 as one')).toEqual([{ one: 1 }]);
  });

  test('connMaxLifetime replaces a connection', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const client = withOptions({}, { connectionPool: { connMaxLifetime: '1m' } });
    const id = async () => (await client.query('select connection_id() as id'))[0].id;
    const first = await id();
    expect(await id()).toBe(first);
    vi.setSystemTime(Date.now() + 61_000);
    expect(await id()).not.toBe(first);
  });
}

/** The server stands in for the cloud's by having the token as the user's password. */
function cloudTokens(current) {
  async function expectSignIn(token, settings) {
    const { database } = current();
    const admin = database.with({});
    await admin.query(`alter user argo password '${token}'`);
    try {
      await expect(database.with({}).query('select 1')).rejects.toThrow('password authentication failed');
      const client = database.with({ ssl: true, passwordSecret: undefined, ...settings });
      expect(await client.query('select ssl from pg_stat_ssl where pid = pg_backend_pid()')).toEqual([{ ssl: true }]);
    } finally {
      await admin.query("alter user argo password 'argo'");
    }
  }

  test("awsRDSToken signs in with the process's identity", async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const credentials = { accessKeyId: 'id', secretAccessKey: 'key' };
    vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true').stubEnv('AWS_PROFILE', undefined);
    vi.stubEnv('AWS_ACCESS_KEY_ID', 'id').stubEnv('AWS_SECRET_ACCESS_KEY', 'key');
    const { host: hostname, port } = current().database.config.postgresql;
    const token = await new Signer({
      hostname,
      port,
      username: 'argo',
      region: 'eu-west-1',
      credentials,
    }).getAuthToken();
    await expectSignIn(token, { awsRDSToken: { enabled: true, region: 'eu-west-1' } });
  });

  test("azureToken signs in with the process's identity", async () => {
    await using identity = createServer(({ url }, response) => {
      const resource = new URL(url, 'http://any').searchParams.get('resource');
      response.end(JSON.stringify({ access_token: `for ${resource}`, expires_on: 4_000_000_000, resource }));
    });
    await once(identity.listen(0, '127.0.0.1'), 'listening');
    vi.stubEnv('AZURE_TOKEN_CREDENTIALS', 'ManagedIdentityCredential').stubEnv('IDENTITY_HEADER', 'any');
    vi.stubEnv('IDENTITY_ENDPOINT', `http://127.0.0.1:${identity.address().port}`);
    await expectSignIn('for https://ossrdbms-aad.database.windows.net', { azureToken: { enabled: true } });
  });
}
