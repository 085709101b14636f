import { callbackify } from 'node:util';
import { mysqlSettingsOf } from '@tiphys/core';
import { MysqlDialect, sql } from 'kysely';
import { codeOf, type Dialect } from './dialect.ts';
import { withFallback } from './fallback.ts';
import { openPool } from './mysql-pool.ts';
import { reconnecting } from './reconnection.ts';

const appliedCodes = ['ER_TABLE_EXISTS_ERROR', 'ER_DUP_FIELDNAME', 'ER_DUP_KEYNAME', 'ER_CANT_DROP_FIELD_OR_KEY'];
const staleCodes = [
  'ER_ACCESS_DENIED_ERROR',
  'ER_OPTION_PREVENTS_STATEMENT',
  'ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION',
  'ER_READ_ONLY_MODE',
];

export const dialect: Dialect = {
  name: 'mysql',
  async connect(config, { user, password }) {
    const settings = mysqlSettingsOf(config.mysql?.options);
    const { tls, allowsPlaintext } = settings;
    const login = { user: user.reveal(), password: (await password()).reveal() };
    const ssl = tls === 'false' ? undefined : { rejectUnauthorized: tls === 'true', verifyIdentity: tls === 'true' };
    const fallback = ssl && allowsPlaintext ? openPool(config, settings, login) : undefined;
    const lacksTls = (error: unknown): boolean => codeOf(error) === 'HANDSHAKE_NO_SSL_SUPPORT';
    const pool = withFallback(openPool(config, settings, { ...login, ssl }), fallback, lacksTls);
    const getConnection = callbackify(reconnecting(config, pool.connect));
    return new MysqlDialect({ pool: { getConnection, end: callbackify(pool.end) } });
  },
  needsNewConnections: (error) => staleCodes.includes(codeOf(error)),
  isAlreadyApplied: (error) => appliedCodes.includes(codeOf(error)),
  lockMigrations: sql`select get_lock('tiphys migrations', 86400)`,
  unlockMigrations: sql`select release_lock('tiphys migrations')`,

  onDuplicate([first], { column, value } = { column: first, value: sql.id(first) }) {
    return sql`on duplicate key update ${sql.id(column)} = ${value}`;
  },
  exact: (text) => sql`cast(${text} as binary)`,
  integer: (text) => sql`case when ${text} regexp '^[0-9]{1,19}$' then cast(${text} as unsigned) end`,
  isNoneOf: (column, values) => sql`${column} not in (${sql.join(values)})`,

  jsonText: (column) => sql`cast(${column} as char)`,
  jsonValues(column, paths) {
    const values = paths.map((path) => sql`json_extract(${column}, ${sql.lit(`$.${path}`)})`);
    return sql`cast(json_array(${sql.join(values)}) as char)`;
  },
  annotation: (column, key) =>
    sql`cast(json_extract(${column}, ${sql.lit(`$.metadata.annotations."${key}"`)}) as char)`,
  escapeJson: (json) => json,
  unescapeJson: (json) => json,
};
