import { fromNodeProviderChain } from '@aws-sdk/credential-providers';
import { Signer } from '@aws-sdk/rds-signer';
import { Secret } from '@tiphys/core';
import { createAgents } from '@tiphys/net/agents';

/** Tokens for IAM database authentication. Without a region, the SDK takes the environment's. */
export function rdsTokens(
  { host: hostname, port }: { host: string; port: number },
  region: string | undefined,
): (user: Secret) => Promise<Secret> {
  const place = region ? { region } : {};
  const credentials = fromNodeProviderChain({ clientConfig: { ...place, requestHandler: createAgents() } });
  return async (user) =>
    new Secret(await new Signer({ hostname, port, username: user.reveal(), credentials, ...place }).getAuthToken());
}
