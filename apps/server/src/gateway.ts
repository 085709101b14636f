import { methods, readRequest, type MethodName } from '@tiphys/api';
import { KubeError, type Logger } from '@tiphys/kube';
import { Authorizer, type Access } from './auth/access.ts';
import { credentialOf } from './auth/credentials.ts';
import { authenticate, type AuthMode, type Caller } from './auth/modes.ts';
import type { Delivery, Webhooks } from './auth/webhooks.ts';
import { ApiError, asApiError } from './errors.ts';
import type { CallEnd } from './observability.ts';
import type { Call, Handler, Headers, Installation, Operations } from './operation.ts';
import type { Client, RateLimit } from './rate-limit.ts';

export interface GatewayOptions {
  operations: Operations;
  modes: readonly AuthMode[];
  webhooks: Webhooks;
  limit: RateLimit;
  installation: Installation;
  /** Aborted when the server begins to stop, which ends every stream. */
  stopping: AbortSignal;
  measure: (name: MethodName) => CallEnd;
  logger: Logger;
}

/** The part of a call that is known before its body is read. */
export interface Arrival extends Client {
  changesState: boolean;
}

/** The one way from a transport to an operation: rate limit, authentication, decoding, authorization. */
export class Gateway {
  readonly #options: GatewayOptions;
  readonly #authorizer = new Authorizer();

  constructor(options: GatewayOptions) {
    this.#options = options;
  }

  /** Transports call this first of all, so that refused calls are counted too. */
  measure(name: MethodName): CallEnd {
    return this.#options.measure(name);
  }

  /** Transports call this before they read a body, so a stranger cannot make the server hold one. */
  async admit(arrival: Arrival): Promise<Caller> {
    await this.limit(arrival);
    return authenticate(this.#options.modes, credentialOf(arrival.header, arrival.changesState));
  }

  /** A webhook's proof covers its body, so only the rate limit can come before that is read. */
  limit(client: Client): Promise<void> {
    return this.#options.limit(client);
  }

  admitWebhook(delivery: Delivery): Promise<Caller> {
    return this.#options.webhooks.callerOf(delivery);
  }

  async authorize<Request>(
    admitted: Caller,
    access: Access<Request>,
    request: Request,
    signal: AbortSignal,
    headers: Headers,
  ): Promise<Call> {
    const needed = access === 'anyCaller' ? undefined : access(request);
    const caller = (needed?.namespace && (await admitted.within?.(needed.namespace))) || admitted;
    if (needed) await this.#authorizer.require(caller, needed);
    return {
      identity: caller.identity,
      kube: caller.kube,
      signal,
      headers,
      installation: this.#options.installation,
      require: (permission) => this.#authorizer.require(caller, permission),
    };
  }

  /** Returns the response, or for a streaming method an async iterable of responses. */
  async invoke(
    name: MethodName,
    json: unknown,
    caller: Caller,
    closed: AbortSignal,
    headers: Headers,
  ): Promise<object> {
    const { operations, installation } = this.#options;
    const method = methods[name];
    const operation = operations[name] as Handler<object, object> | undefined;
    if (!operation) throw new ApiError('Unimplemented', `Tiphys does not implement ${method.service}/${name}.`);

    const request = { namespace: installation.managedNamespace, ...readRequest(method.request, json) };
    const signal = method.streams ? this.untilStopping(closed) : closed;
    return operation.run(request, await this.authorize(caller, operation.access, request, signal, headers));
  }

  /** The signal for a stream, which must not hold the server's stop up. */
  untilStopping(closed: AbortSignal): AbortSignal {
    return AbortSignal.any([closed, this.#options.stopping]);
  }

  explain(error: unknown, operation: string): ApiError {
    const { stopping, logger } = this.#options;
    // A stream that is cut off fails in whatever way its source does.
    const isCutOff = stopping.aborted && !(error instanceof ApiError) && !(error instanceof KubeError);
    return asApiError(isCutOff ? stopping.reason : error, logger, operation);
  }
}
