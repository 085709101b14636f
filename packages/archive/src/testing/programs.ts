// How each server is set up and run. The user and the password are both `argo`.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { program } from '@tiphys/scripts';
import { generate } from 'selfsigned';

/** `pgbouncer` is PostgreSQL behind PgBouncer in transaction mode, and `mysql` is MySQL 9. */
export type ServerKind = 'postgresql' | 'pgbouncer' | 'mysql' | 'mysql8' | 'mariadb';

/** `refused` is for PostgreSQL, which can complete a handshake and then turn the connection down. */
export type Tls = 'none' | 'offered' | 'required' | 'refused';

/** Prepares a folder, and gives the server's command line. */
type SetUp = (folder: string, port: number) => Promise<(tls: Tls) => Promise<string[]>>;

export const isPostgresql = (kind: ServerKind): boolean => kind === 'postgresql' || kind === 'pgbouncer';

/** PostgreSQL and PgBouncer refuse to run as root, so root runs them under another number. */
const asUser = process.getuid?.() === 0 ? ['unshare', '--map-user=65534', '--map-group=65534'] : ['env'];

const run = ([command = '', ...args]: string[]): Promise<unknown> => promisify(execFile)(command, args);

const postgresql: SetUp = async (folder, port) => {
  const [data, password] = [join(folder, 'data'), join(folder, 'password')];
  await writeFile(password, 'argo');
  const initdb = await program('postgresql', 'initdb');
  await run([...asUser, initdb, '--username=argo', `--pwfile=${password}`, '--no-sync', '--no-locale', '-EUTF8', data]);
  const { key, certificate } = await writeCertificate(folder);
  const server = [...asUser, await program('postgresql', 'postgres'), '-D', data, '-F', '-k', '', '-h', '127.0.0.1'];
  return async (tls) => {
    const hosts = { none: 'host', offered: 'host', required: 'hostssl', refused: 'hostnossl' }[tls];
    await writeFile(join(data, 'pg_hba.conf'), `${hosts} all all all scram-sha-256\n`);
    const secure = tls === 'none' ? [] : ['--ssl=on', `--ssl_key_file=${key}`, `--ssl_cert_file=${certificate}`];
    return [...server, '-p', `${port}`, ...secure];
  };
};

const mysqlFlags = (folder: string, port: number): string[] => [
  '--no-defaults',
  `--user=${userInfo().username}`,
  `--datadir=${join(folder, 'data')}`,
  `--pid-file=${join(folder, 'pid')}`,
  `--socket=${join(folder, 'socket')}`,
  '--bind-address=127.0.0.1',
  `--port=${port}`,
  '--innodb-flush-log-at-trx-commit=0',
  '--innodb-flush-method=nosync',
];

const tlsFlags = ({ key, certificate }: Certificate, tls: Tls): string[] => [
  `--ssl-key=${key}`,
  `--ssl-cert=${certificate}`,
  `--require-secure-transport=${+(tls === 'required')}`,
];

/** Its user has the default `caching_sha2_password`, whose cache each start empties. */
const mysql =
  (tool: 'mysql' | 'mysql8'): SetUp =>
  async (folder, port) => {
    const light = ['--skip-log-bin', '--skip-performance-schema', '--skip-innodb-doublewrite', '--loose-skip-mysqlx'];
    const server = [await program(tool, 'mysqld'), ...mysqlFlags(folder, port), ...light];
    const account = join(folder, 'account.sql');
    await writeFile(account, "create user argo identified by 'argo';\ngrant all on *.* to argo;\n");
    await run([...server, '--initialize-insecure', `--init-file=${account}`]);
    const pair = await writeCertificate(folder);
    return async (tls) => [...server, ...(tls === 'none' ? ['--tls-version='] : tlsFlags(pair, tls))];
  };

const mariadb: SetUp = async (folder, port) => {
  await run(['mkdir', join(folder, 'data')]);
  const server = [await program('mariadb', 'mariadbd'), ...mysqlFlags(folder, port), '--skip-grant-tables'];
  const pair = await writeCertificate(folder);
  return async (tls) => [...server, ...(tls === 'none' ? ['--skip-ssl'] : tlsFlags(pair, tls))];
};

export const programs = { postgresql, pgbouncer: postgresql, mysql: mysql('mysql'), mysql8: mysql('mysql8'), mariadb };

/** It hands its connections out in turn, so a client that counts on keeping one is found out. */
export async function startPgBouncer(
  folder: string,
  port: number,
  serverPort: number,
): Promise<() => Promise<unknown>> {
  const [settings, users] = [join(folder, 'pgbouncer.ini'), join(folder, 'users')];
  await writeFile(users, '"argo" "argo"\n');
  const lines = [
    `[databases]\n* = host=127.0.0.1 port=${serverPort}`,
    `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =`,
    `auth_type = scram-sha-256\nauth_file = ${users}`,
    'pool_mode = transaction\nserver_round_robin = 1\nserver_login_retry = 0.1\nquery_wait_timeout = 3\n',
  ];
  await writeFile(settings, lines.join('\n'));
  const child = spawn('env', [...asUser, await program('pgbouncer'), settings], { stdio: 'ignore' });
  const ended = once(child, 'exit');
  return () => (child.kill('SIGKILL'), ended);
}

interface Certificate {
  key: string;
  certificate: string;
}

async function writeCertificate(folder: string): Promise<Certificate> {
  const [key, certificate] = [join(folder, 'tls.key'), join(folder, 'tls.crt')];
  const pair = await generate([{ name: 'commonName', value: 'localhost' }], { keyType: 'ec', algorithm: 'sha256' });
  await writeFile(key, pair.private, { mode: 0o600 });
  await writeFile(certificate, pair.cert);
  return { key, certificate };
}
