import type { KubernetesObject } from './kubernetes.ts';
import { labels } from './labels.ts';
import { mysqlSettingsOf } from './mysql-options.ts';
import { isFinished } from './phases.ts';
import { messageOf } from './problems.ts';
import { both, decimal, flag, integer, map, struct, text, type Infer } from './schema/builder.ts';
import { labelSelector } from './schema/kubernetes.ts';
import type { Workflow } from './schema/resources.ts';
import { labelSelectorTerms, matchesLabelSelector } from './selectors.ts';
import { parseDuration } from './time.ts';

const secretKey = struct({ optional: flag }, { name: text, key: text });
const server = struct(
  { port: integer, tableName: text, passwordSecret: secretKey },
  { host: text, database: text, userNameSecret: secretKey },
);
const database = struct({
  postgresql: both(
    server,
    struct({
      ssl: flag,
      sslMode: text,
      azureToken: struct({ enabled: flag, scope: text }),
      awsRDSToken: struct({ enabled: flag, region: text }),
    }),
  ),
  mysql: both(server, struct({ options: map(text) })),
  connectionTimeoutSeconds: integer,
  connectionPool: struct({ maxIdleConns: integer, maxOpenConns: integer, connMaxLifetime: text }),
  reconnectionConfig: struct({
    maxRetries: integer,
    baseDelaySeconds: integer,
    maxDelaySeconds: integer,
    retryMultiple: decimal,
  }),
  skipMigration: flag,
});

export const persistenceSchema = both(
  database,
  struct({
    archive: flag,
    archiveTTL: text,
    archiveLabelSelector: labelSelector,
    nodeStatusOffLoad: flag,
    clusterName: text,
  }),
);

export const lockDatabaseSchema = both(
  database,
  struct(
    {
      enableAPI: flag,
      limitTableName: text,
      stateTableName: text,
      controllerTableName: text,
      lockTableName: text,
      pollSeconds: integer,
      heartbeatSeconds: integer,
      inactiveControllerSeconds: integer,
      semaphoreLimitCacheSeconds: integer,
    },
    { controllerName: text },
  ),
);

export interface DatabaseConfig extends Infer<typeof database> {}
export interface PersistenceConfig extends Infer<typeof persistenceSchema> {}
export interface LockDatabaseConfig extends Infer<typeof lockDatabaseSchema> {}

export interface DatabasesConfig {
  instanceID?: string;
  persistence?: PersistenceConfig;
  synchronization?: LockDatabaseConfig;
}

/** A database could not be reached, or failed. The same call may succeed later. */
export class DatabaseError extends Error {
  override readonly name = 'DatabaseError';
}

/** The values of `~/workflow-archiving-status`. `Persisted` marks a copy that was read from the archive. */
export type ArchivingStatus = 'Pending' | 'Archived' | 'Persisted';

/** Whether a workflow has completed and belongs in the archive, but is not there yet. If so, it must not be deleted. */
export function awaitsArchiving(
  { metadata, status }: KubernetesObject & Pick<Workflow, 'status'>,
  { persistence }: DatabasesConfig,
): boolean {
  return (
    persistence?.archive === true &&
    isFinished(status?.phase) &&
    metadata.labels?.[labels.archivingStatus] !== 'Archived' &&
    matchesLabelSelector(persistence.archiveLabelSelector, metadata.labels)
  );
}

/** How long the archive keeps a workflow, in milliseconds. Undefined is for ever. */
export function archiveTtlMs({ archiveTTL }: PersistenceConfig): number | undefined {
  if (!archiveTTL) return undefined;
  const ms = /^\d{1,5}d$/.test(archiveTTL) ? Number.parseInt(archiveTTL) * 86_400_000 : parseDuration(archiveTTL);
  return ms > 0 ? ms : undefined;
}

/** What is wrong with the two database sections, beyond their shape. */
export function databaseFaults({ persistence, synchronization }: DatabasesConfig): string[] {
  const faults: string[] = [];
  const attempt = (key: string, read: () => unknown): void => {
    try {
      read();
    } catch (error) {
      faults.push(`${key}: ${messageOf(error)}`);
    }
  };
  for (const [key, section] of Object.entries({ persistence, synchronization })) {
    if (!section) continue;
    attempt(key, () => checkServer(section));
    attempt(`${key}.connectionPool.connMaxLifetime`, () => parseDuration(section.connectionPool?.connMaxLifetime ?? 0));
  }
  attempt('persistence.archiveTTL', () => archiveTtlMs(persistence ?? {}));
  attempt('persistence.archiveLabelSelector', () => labelSelectorTerms(persistence?.archiveLabelSelector ?? {}));
  return faults;
}

const sslModes = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];

function checkServer({ postgresql, mysql, reconnectionConfig = {} }: DatabaseConfig): void {
  if (!postgresql === !mysql) throw new Error('needs exactly one of postgresql and mysql');
  const { ssl, sslMode, azureToken, awsRDSToken } = postgresql ?? {};
  if (sslMode && !sslModes.includes(sslMode))
    throw new Error(`postgresql.sslMode must be one of ${sslModes.join(', ')}`);
  if (azureToken?.enabled && awsRDSToken?.enabled)
    throw new Error('only one of azureToken and awsRDSToken may be enabled');
  if (awsRDSToken?.enabled && !ssl) throw new Error('postgresql.awsRDSToken needs ssl: true');
  if (!azureToken?.enabled && !awsRDSToken?.enabled && !(postgresql ?? mysql)?.passwordSecret?.name) {
    throw new Error(`${postgresql ? 'postgresql' : 'mysql'}.passwordSecret is required`);
  }
  for (const [name, value] of Object.entries(reconnectionConfig)) {
    if (Number(value) < 0) throw new Error(`reconnectionConfig.${name} cannot be less than 0`);
  }
  mysqlSettingsOf(mysql?.options);
}
