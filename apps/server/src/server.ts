import { Databases } from '@tiphys/archive';
import { connect, followConfig, readSecret, resources, systemClock, unlessNotFound, type Logger } from '@tiphys/kube';
import { connectLibrary } from '@tiphys/kube/library';
import { sharedRepositories } from './artifacts/declared.ts';
import { Accounts } from './auth/accounts.ts';
import { Webhooks } from './auth/webhooks.ts';
import { warningsBy } from './warnings.ts';
import { authModeNames, authModes } from './auth/modes.ts';
import { ApiError } from './errors.ts';
import { Gateway } from './gateway.ts';
import { Observability } from './observability.ts';
import type { Installation } from './operation.ts';
import type { ServerOptions } from './options.ts';
import { rateLimit } from './rate-limit.ts';
import { plainRoutes, withoutSignOn } from './routes.ts';
import { operations } from './services/index.ts';
import { certificateIn, selfSignedCertificate, type Certificate } from './transport/certificate.ts';
import { grpcRelay } from './transport/grpc-relay.ts';
import { grpcServer } from './transport/grpc.ts';
import { listen } from './transport/listener.ts';
import { restApp } from './transport/rest.ts';
import { webRoutes } from './web/routes.ts';

export interface Server {
  port: number;
  /** Ends the streams, and lets other calls finish. */
  stop(): Promise<void>;
}

/** Longer than a wait for the controller, and shorter than a pod's grace period. */
const graceMs = 22_000;
const certificateCheckMs = 60_000;

export async function startServer(options: ServerOptions, logger: Logger): Promise<Server> {
  // The first makes the server's own rare calls. The second makes those that a request causes, as its caller.
  const { client: own } = await connectLibrary({ kubeconfig: options.kubeconfig });
  const relay = await connect({ kubeconfig: options.kubeconfig, userAgent: 'tiphys-server' });
  const { namespace = relay.namespace, authMode, tlsCertificateSecretName: secretName } = options;
  if (secretName && !options.secure) throw new Error('--tls-certificate-secret-name needs --secure=true.');
  if (options.ignored.length > 0) {
    logger.warn({ settings: options.ignored }, 'Tiphys does not act on these flags and variables');
  }
  if (authMode.includes('server')) {
    logger.warn({}, "Auth mode 'server' is on: whoever reaches this port has the rights of the server's account");
  }

  const stopping = new AbortController();
  const observability = new Observability(logger, stopping.signal);
  const currentConfig = await followConfig(
    { client: own, clock: systemClock, logger, configMap: { namespace, name: options.configmap } },
    stopping.signal,
  );
  const installation: Installation = {
    get config() {
      return currentConfig();
    },
    namespace,
    managedNamespace: options.managedNamespace || (options.namespaced ? namespace : undefined),
    answerTimeoutMs: options.answerTimeout,
    databases: new Databases({
      config: currentConfig,
      readSecret: (key) => readSecret(own, { ...key, namespace }),
      migrates: false,
    }),
    logger,
    sharedRepositories: sharedRepositories(own, namespace, logger),
    attemptLog: async (name) => (await unlessNotFound(own.get(resources.configMaps, { namespace, name })))?.data,
    warnOn: warningsBy(own, logger),
  };
  const accounts = new Accounts(own, relay);
  const sso = authMode.includes('sso')
    ? (await import('./auth/sso/index.ts')).singleSignOn(options, { own, installation, accounts })
    : undefined;
  const gateway = new Gateway({
    operations,
    modes: authModeNames
      .filter((name) => authMode.includes(name))
      .flatMap((name) => (name === 'sso' ? (sso?.mode ?? []) : authModes[name](relay))),
    webhooks: new Webhooks(relay, accounts, logger),
    limit: rateLimit(options.apiRateLimit, options.clientAddressHeader),
    installation,
    stopping: stopping.signal,
    measure: (name) => observability.measure(name),
    logger,
  });

  const certificate = (): Promise<Certificate> =>
    secretName ? certificateIn(own, { namespace, name: secretName }) : selfSignedCertificate();
  const listener = await listen({
    port: options.port,
    host: options.address,
    certificate: options.secure ? await certificate() : undefined,
    rest: await restApp({
      gateway,
      routes: [
        ...observability.routes(),
        ...plainRoutes(options, operations),
        ...webRoutes(options),
        ...(sso?.routes ?? withoutSignOn),
      ],
      basePath: options.baseHref,
      browserPolicy: options,
    }),
    grpc: grpcRelay(grpcServer(gateway)),
    logger,
  });

  const renew = (): void => {
    certificate()
      .then((renewed) => listener.useCertificate(renewed))
      .catch((err: unknown) => logger.warn({ err }, 'The certificate in use is kept'));
  };
  const renewal = secretName ? setInterval(renew, certificateCheckMs) : undefined;

  return {
    port: listener.port,
    stop() {
      clearInterval(renewal);
      stopping.abort(new ApiError('Unavailable', 'The server is stopping. Call again.'));
      return listener.close(graceMs).then(() => installation.databases.close());
    },
  };
}
