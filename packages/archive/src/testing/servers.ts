import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Secret, type DatabaseConfig, type DatabasesConfig } from '@tiphys/core';
import { retry } from '@tiphys/net/retry';
import { freePort } from '@tiphys/scripts';
import { sql } from 'kysely';
import { Databases } from '../databases.ts';
import { Connection } from '../sql/connection.ts';
import { isPostgresql, programs, startPgBouncer, type ServerKind, type Tls } from './programs.ts';

export { isPostgresql, type ServerKind };

/** The stage `databases` names more servers, and takes the time to restart each for every way to connect. */
export const isThorough = process.env.TIPHYS_DATABASES !== undefined;
export const serverKinds = (process.env.TIPHYS_DATABASES ?? 'postgresql,mysql').split(',') as ServerKind[];

export interface TestDatabase {
  config: DatabaseConfig;
  query(text: string): Promise<Record<string, unknown>[]>;
  /** Other connections to it, with these keys added to those under `postgresql` or `mysql`, and to their section. */
  with(settings: object, section?: object): TestDatabase;
  /** Opens it as the controller would. It is closed with the server. */
  open(config: () => DatabasesConfig, identity?: string): Databases;
}

export interface TestServer {
  createDatabase(): Promise<TestDatabase>;
  /** Stops the server for as long as the work takes. */
  whileDown(work: () => Promise<void>): Promise<void>;
  /** Its certificate, which is self-signed and for `localhost`. */
  certificateFile: string;
  /** Starts it again with or without TLS. */
  restart(tls: Tls): Promise<void>;
  stop(): Promise<void>;
}

const readSecret = async (): Promise<Secret> => new Secret('argo');

/** A real server on loopback, with its data in a temporary folder. */
export async function startServer(kind: ServerKind, firstTls: Tls = 'none'): Promise<TestServer> {
  const folder = await mkdtemp(join(tmpdir(), `tiphys-${kind}-`));
  const ownPort = await freePort();
  const commandFor = await programs[kind](folder, ownPort);
  const port = kind === 'pgbouncer' ? await freePort() : ownPort;
  const opened: { close(): Promise<void> }[] = [];

  function databaseNamed(database: string, settings: object = {}, section: object = {}): TestDatabase {
    const secret = { name: 'login', key: 'any' };
    const server = { host: '127.0.0.1', port, database, userNameSecret: secret, passwordSecret: secret, ...settings };
    const config = { ...(isPostgresql(kind) ? { postgresql: server } : { mysql: server }), ...section };
    const connection = new Connection(config, [], { readSecret, migrates: false });
    opened.push(connection);
    return {
      config,
      query: (text) => connection.use((runner) => runner.rows(sql.raw(text))),
      with: (...more) => databaseNamed(database, ...more),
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
  const system = databaseNamed(isPostgresql(kind) ? 'postgres' : 'information_schema');

  let tls = firstTls;
  async function start(): Promise<() => Promise<unknown>> {
    const [command = '', ...args] = await commandFor(tls);
    const child = spawn(command, args, {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const ended = once(child, 'exit');
    let log = '';
    child.stderr.on('data', (chunk) => (log = (log + String(chunk)).slice(-4000)));
    const stopPooler = port === ownPort ? undefined : await startPgBouncer(folder, port, ownPort);
    const giveUpAt = performance.now() + 60_000;
    await retry(() => system.query('select 1'), {
      backoff: { firstMs: 100, longestMs: 100 },
      isWorthRetrying: () => child.exitCode === null && !child.signalCode && performance.now() < giveUpAt,
    }).catch((cause: unknown) => {
      child.kill('SIGKILL');
      throw new Error(`${kind} did not start:\n${log}`, { cause });
    });
    return async () => {
      await stopPooler?.();
      child.kill(isPostgresql(kind) ? 'SIGINT' : 'SIGTERM');
      return ended;
    };
  }

  let end = await start();
  return {
    certificateFile: join(folder, 'tls.crt'),
    async createDatabase() {
      const name = `test_${randomBytes(4).toString('hex')}`;
      await system.query(`create database ${name} ${isPostgresql(kind) ? '' : 'character set utf8mb4'}`);
      return databaseNamed(name);
    },
    async whileDown(work) {
      await end();
      await work().finally(async () => (end = await start()));
    },
    async restart(next) {
      await end();
      tls = next;
      end = await start();
    },
    async stop() {
      await Promise.all(opened.map((each) => each.close()));
      await end();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
