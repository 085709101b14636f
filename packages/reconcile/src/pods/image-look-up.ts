import { messageOf, type Secret } from '@tiphys/core';
import type { EntrypointQuery } from '@tiphys/engine';
import { whenAborted, type Clock, type KubeClient } from '@tiphys/kube';
import { createAgents } from '@tiphys/net/agents';
import { NetworkError, send as sendHttp, type Send } from '@tiphys/net/http';
import { cloudLoginFor } from './cloud-logins.ts';
import { parseImageName } from './image-name.ts';
import { loginsFor } from './pull-secrets.ts';
import { RegistryError, RegistryClient, type ImageAnswer, type RegistryAccess } from './registry.ts';

export interface LookUpOptions {
  client: KubeClient;
  clock: Clock;
  send?: Send;
}

const timeoutMs = 15_000;

/**
 * One try, with each pull secret, then with none, since a stale one must not hide a public image, and last with the
 * controller's cloud identity.
 */
export async function lookUpImage(
  query: EntrypointQuery,
  options: LookUpOptions,
  earlier?: ImageAnswer,
): Promise<ImageAnswer> {
  const { client, clock, send: sendAnywhere = sendHttp } = options;
  const image = parseImageName(query.image);
  const logins = await loginsFor(client, query, image);
  const timeout = new AbortController();
  const { signal } = timeout;
  const agents = createAgents();
  const send: RegistryAccess['send'] = (request) => sendAnywhere({ ...request, agents, signal });
  const read = (login?: Secret): Promise<ImageAnswer> =>
    new RegistryClient(image, { send, login }).entrypoint(query.architecture, earlier);

  async function tryEach(): Promise<ImageAnswer> {
    let refusal: unknown;
    for (const login of [...logins, undefined]) {
      try {
        return await read(login);
      } catch (error) {
        if (!(error instanceof RegistryError && [401, 403].includes(error.status))) throw error;
        refusal = error;
      }
    }
    const signIn = cloudLoginFor(image.registry);
    if (!signIn) throw refusal;
    const login = await signIn(image.registry, send).catch((error: unknown) => {
      throw new Error(
        `${messageOf(refusal)}, and the controller's cloud identity failed: ${messageOf(error).replaceAll('\n', ' ').slice(0, 300)}`,
      );
    });
    return read(login);
  }

  const silence = new NetworkError(`${image.registry} did not answer within ${timeoutMs / 1000} s`, 'ETIMEDOUT');
  const cancel = clock.after(timeoutMs, () => timeout.abort(silence));
  try {
    // The clouds' SDKs do not heed the signal.
    return await Promise.race([whenAborted(signal).then(() => Promise.reject(silence)), tryEach()]);
  } finally {
    cancel();
  }
}
