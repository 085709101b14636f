import { Secret, type DatabaseConfig } from '@tiphys/core';
import { addressOf } from './dialect.ts';

const azureScope = 'https://ossrdbms-aad.database.windows.net/.default';

/** What a user signs in with: the Secret's password, or a token for the process's own cloud identity. */
export async function passwordFor(
  config: DatabaseConfig,
  readSecret: (key: { name: string; key: string }) => Promise<Secret>,
): Promise<(user: Secret) => Promise<Secret>> {
  const { azureToken, awsRDSToken } = config.postgresql ?? {};
  if (azureToken?.enabled) {
    const identity = new (await import('@azure/identity')).DefaultAzureCredential();
    return async () => new Secret((await identity.getToken(azureToken.scope || azureScope)).token);
  }
  if (awsRDSToken?.enabled) return (await import('./rds-token.ts')).rdsTokens(addressOf(config), awsRDSToken.region);
  const { passwordSecret = { name: '', key: '' } } = config.postgresql ?? config.mysql ?? {};
  const password = await readSecret(passwordSecret);
  return async () => password;
}
