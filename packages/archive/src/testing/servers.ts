import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Secret, type DatabaseConfig, type DatabasesConfig } from '@tiphys/core';
import { freePort, program } from '@tiphys/scripts';
import { sql } from 'kysely';
import { generate } from 'selfsigned';
import { Databases } from '../databases.ts';
import { Connection } from '../sql/connection.ts';

export const serverKinds = ['postgresql', 'mariadb'] as const;
export type ServerKind = (typeof serverKinds)[number];

/** `refused` is for PostgreSQL, which can complete a handshake and then turn the connection down. */
export type Tls = 'none' | 'offered' | 'required' | 'refused';

export interface TestDatabase {
  config: DatabaseConfig;
  query(text: string): Promise<Record<string, unknown>[]>;
  /** Other connections to it, with these keys added to those under `postgresql` or `mysql`. */
  with(settings: object): TestDatabase;
  /** Opens it as the controller would. It is closed with the server. */
  open(config: () => DatabasesConfig, identity?: string): Databases;
}

export interface TestServer {
  createDatabase(): Promise<TestDatabase>;
  /** Stops the server for as long as the work takes. */
  whileDown(work: () => Promise<void>): Promise<void>;
  /** Starts it again with or without TLS. At first it has none. Its certificate is self-signed. */
  restart(tls: Tls): Promise<void>;
  stop(): Promise<void>;
}

const readSecret = async (): Promise<Secret> => new Secret('argo');

/** A real server on loopback, with its data in a temporary folder. */
export async function startServer(kind: ServerKind): Promise<TestServer> {
  const folder = await mkdtemp(join(tmpdir(), `tiphys-${kind}-`));
  const port = await freePort();
  const [command = '', ...args] = await (kind === 'postgresql' ? postgresql : mariadb)(folder, port);
  const opened: { close(): Promise<void> }[] = [];

  function databaseNamed(database: string, settings: object = {}): TestDatabase {
    const secret = { name: 'login', key: 'any' };
    const server = { host: '127.0.0.1', port, database, userNameSecret: secret, passwordSecret: secret, ...settings };
    const config = kind === 'postgresql' ? { postgresql: server } : { mysql: server };
    const noSchema = { versionTable: '', migrations: () => [{ version: 0, statements: [] }] as never };
    const connection = new Connection(config, noSchema, { readSecret, migrates: false });
    opened.push(connection);
    return {
      config,
      query: (text) => connection.use((session) => session.rows(sql.raw(text))),
      with: (more) => databaseNamed(database, more),
      open(current, identity) {
        const databases = new Databases({
          config: current,
          readSecret,
          readIdentity: async () => identity,
          migrates: true,
        });
        opened.push(databases);
        return databases;
      },
    };
  }
  const system = databaseNamed(kind === 'postgresql' ? 'postgres' : 'information_schema');

  async function start(tls: Tls = 'none'): Promise<() => Promise<unknown>> {
    const child = spawn(command, [...args, ...(await tlsFlags(kind, folder, tls))], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const ended = once(child, 'exit');
    let log = '';
    child.stderr.on('data', (chunk) => (log = (log + String(chunk)).slice(-4000)));
    while (!(await system.query('select 1').catch(() => undefined))) {
      if (child.exitCode !== null || child.signalCode) throw new Error(`${kind} did not start:\n${log}`);
      await sleep(200);
    }
    return () => {
      child.kill(kind === 'postgresql' ? 'SIGINT' : 'SIGTERM');
      return ended;
    };
  }

  let end = await start();
  return {
    async createDatabase() {
      const name = `test_${randomBytes(4).toString('hex')}`;
      await system.query(`create database ${name} ${kind === 'mariadb' ? 'character set utf8mb4' : ''}`);
      return databaseNamed(name);
    },
    async whileDown(work) {
      await end();
      await work().finally(async () => (end = await start()));
    },
    async restart(tls) {
      await end();
      end = await start(tls);
    },
    async stop() {
      await Promise.all(opened.map((each) => each.close()));
      await end();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

async function postgresql(folder: string, port: number): Promise<string[]> {
  // PostgreSQL refuses to run as root, so root runs it under another number.
  const asUser = process.getuid?.() === 0 ? ['unshare', '--map-user=65534', '--map-group=65534'] : ['env'];
  const [launcher = '', ...options] = asUser;
  const initdb = [
    await program('postgresql', 'initdb'),
    '--username=argo',
    '--no-sync',
    '--no-locale',
    '-EUTF8',
    folder,
  ];
  await promisify(execFile)(launcher, [...options, ...initdb]);
  return [
    ...asUser,
    await program('postgresql', 'postgres'),
    '-D',
    folder,
    '-F',
    '-k',
    '',
    '-h',
    '127.0.0.1',
    '-p',
    `${port}`,
  ];
}

async function mariadb(folder: string, port: number): Promise<string[]> {
  const flags = [
    `--datadir=${folder}`,
    `--pid-file=${join(folder, 'pid')}`,
    `--port=${port}`,
    '--skip-grant-tables',
    '--innodb-flush-log-at-trx-commit=0',
    '--innodb-flush-method=nosync',
  ];
  const { username, uid } = userInfo();
  if (process.platform === 'linux') {
    const own = [`--user=${username}`, `--socket=${join(folder, 'socket')}`, '--bind-address=127.0.0.1'];
    return [await program('mariadb', 'mariadbd'), '--no-defaults', ...own, ...flags];
  }
  // conda-forge has no MariaDB, and Debian's runs only on Linux.
  const container = [`--user=${uid}`, `--volume=${folder}:${folder}`, `--publish=127.0.0.1:${port}:${port}`];
  const server = ['--entrypoint=mariadbd', 'mariadb:10.11', '--no-defaults', '--socket=/tmp/socket'];
  return ['docker', 'run', '--rm', ...container, ...server, ...flags];
}

async function tlsFlags(kind: ServerKind, folder: string, tls: Tls): Promise<string[]> {
  const [key, certificate] = [join(folder, 'tls.key'), join(folder, 'tls.crt')];
  if (tls !== 'none') {
    const pair = await generate([{ name: 'commonName', value: 'database' }], { keyType: 'ec', algorithm: 'sha256' });
    await writeFile(key, pair.private, { mode: 0o600 });
    await writeFile(certificate, pair.cert);
  }
  if (kind === 'mariadb') {
    if (tls === 'none') return ['--skip-ssl'];
    return [`--ssl-key=${key}`, `--ssl-cert=${certificate}`, `--require-secure-transport=${+(tls === 'required')}`];
  }
  const hosts = { none: 'host', offered: 'host', required: 'hostssl', refused: 'hostnossl' }[tls];
  await writeFile(join(folder, 'pg_hba.conf'), `${hosts} all all all trust\n`);
  return tls === 'none' ? [] : ['--ssl=on', `--ssl_key_file=${key}`, `--ssl_cert_file=${certificate}`];
}
