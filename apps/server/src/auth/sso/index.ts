import { messageOf, type SsoConfig } from '@tiphys/core';
import { readSecret } from '@tiphys/kube';
import { LRUCache } from 'lru-cache';
import { ApiError } from '../../errors.ts';
import type { Route } from '../../operation.ts';
import type { ServerOptions } from '../../options.ts';
import type { AuthMode } from '../modes.ts';
import { Provider } from './provider.ts';
import { signOnRoutes } from './routes.ts';
import { Seal } from './seal.ts';
import { rulesRequired, sessionMode, type SessionOptions } from './sessions.ts';

/** Single sign-on with OpenID Connect. The provider is first asked at a sign-in, so its being down stops nothing else. */
export function singleSignOn(
  options: ServerOptions,
  parts: Pick<SessionOptions, 'own' | 'installation' | 'accounts'>,
): { mode: AuthMode; routes: Route[] } {
  const { own, installation } = parts;
  const { namespace } = installation;
  const config = (): SsoConfig => {
    if (installation.config.sso) return installation.config.sso;
    throw new ApiError('Unavailable', `Auth mode 'sso' needs the key "sso" in the ConfigMap ${options.configmap}.`);
  };
  if (config().rbac?.enabled === false) installation.logger.warn({}, rulesRequired);

  const providers = new LRUCache<SsoConfig, Provider>({
    max: 1,
    ttl: 60_000,
    fetchMethod: (current) => Provider.discover(current, (key) => readSecret(own, { name: '', ...key, namespace })),
  });
  const provider = (): Promise<Provider> =>
    providers.forceFetch(config()).catch((error: unknown) => {
      installation.logger.warn({ cause: messageOf(error) }, 'Could not set up the sign-on provider');
      throw new ApiError('Unavailable', "The sign-on provider is not available. The server's log has the cause.");
    });
  const seal = new Seal(own, namespace);
  return {
    mode: sessionMode({ ...parts, seal, delegates: options.ssoDelegateRbacToNamespace }),
    routes: signOnRoutes({ config, provider, seal, secure: options.secure, basePath: options.baseHref }),
  };
}
