import { ECRClient, GetAuthorizationTokenCommand } from '@aws-sdk/client-ecr';
import { createAgents } from '@tiphys/net/agents';

/** Base64 of `AWS:password`, good for every registry of the region that the identity may read. */
export async function ecrToken(region: string): Promise<string> {
  const client = new ECRClient({ region, requestHandler: createAgents() });
  const { authorizationData } = await client.send(new GetAuthorizationTokenCommand());
  return authorizationData?.[0]?.authorizationToken ?? '';
}
