// `mysql.options` holds what Go's driver takes in a connection string: its own options, and the server's variables.
import { messageOf } from './problems.ts';
import { parseDuration } from './time.ts';

export interface MysqlSettings {
  tls: 'true' | 'false' | 'skip-verify' | 'preferred';
  allowsPlaintext: boolean;
  allowsCleartextPassword: boolean;
  compresses: boolean;
  connectTimeoutMs?: number;
  /** How long a connection that is in use may be silent. */
  silenceMs?: number;
  attributes: Record<string, string>;
  /** To set in each session. A value is SQL, so a string has its own quotes. */
  variables: [name: string, value: string][];
}

/** These say how Go's driver builds statements and decodes values, or ask for what Tiphys always does. */
const withoutMeaning = [
  'allowAllFiles',
  'allowOldPasswords',
  'charset',
  'checkConnLiveness',
  'clientFoundRows',
  'collation',
  'columnsWithAlias',
  'interpolateParams',
  'loc',
  'maxAllowedPacket',
  'multiStatements',
  'parseTime',
  'rejectReadOnly',
  'timeTruncate',
];

/** Throws an error that names the option at fault. */
export function mysqlSettingsOf(options: Readonly<Record<string, string>> = {}): MysqlSettings {
  const rest = new Map(Object.entries(options).filter(([name]) => !withoutMeaning.includes(name)));
  function take<T>(name: string, read: (value: string) => T): T | undefined {
    const value = rest.get(name);
    rest.delete(name);
    try {
      return value === undefined ? undefined : read(value);
    } catch (error) {
      throw new Error(`mysql.options.${name}: ${messageOf(error)}`);
    }
  }

  take('serverPubKey', () => refuse('is not supported. The key is asked of the server; use tls to trust it.'));
  take(
    'allowNativePasswords',
    (value) => booleanOf(value) || refuse('cannot be turned off. Turn it off in the server.'),
  );
  const tls = take('tls', tlsOf) ?? 'preferred';
  const silences = ['readTimeout', 'writeTimeout'].map((name) => take(name, parseDuration) ?? 0);
  const settings = {
    tls,
    allowsPlaintext: take('allowFallbackToPlaintext', booleanOf) === true || tls === 'preferred',
    allowsCleartextPassword: take('allowCleartextPasswords', booleanOf) === true,
    compresses: take('compress', booleanOf) === true,
    connectTimeoutMs: take('timeout', parseDuration) || undefined,
    silenceMs: Math.max(...silences) || undefined,
    attributes: take('connectionAttributes', attributesOf) ?? {},
  };
  const misnamed = [...rest.keys()].find((name) => !/^(@@)?[\w.]+$/.test(name));
  if (misnamed !== undefined) refuse(`mysql.options: "${misnamed}" is neither an option nor the name of a variable`);
  return { ...settings, variables: [...rest] };
}

function tlsOf(value: string): MysqlSettings['tls'] {
  const mode = value.toLowerCase();
  if (mode === 'skip-verify' || mode === 'preferred') return mode;
  if (!/^(true|false|1|0)$/.test(mode)) refuse('must be true, false, skip-verify or preferred');
  return booleanOf(mode) ? 'true' : 'false';
}

function booleanOf(value: string): boolean {
  return /^(true|1)$/i.test(value) || (!/^(false|0)$/i.test(value) && refuse('must be true or false'));
}

function attributesOf(value: string): Record<string, string> {
  return Object.fromEntries(
    Array.from(value.matchAll(/([^,:]+):([^,]*)/g), ([, name = '', text = '']) => [name, text]),
  );
}

function refuse(cause: string): never {
  throw new Error(cause);
}
