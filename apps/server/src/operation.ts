import type { MethodName, RequestOf, ResponseOf, StreamingMethod } from '@tiphys/api';
import type { Databases } from '@tiphys/archive';
import type { ArtifactRepository, ControllerConfig } from '@tiphys/core';
import type { HttpKubeClient, Logger } from '@tiphys/kube';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Access, Permission } from './auth/access.ts';
import type { Identity } from './auth/identity.ts';
import type { WarnOn } from './warnings.ts';

/** What holds for every call. The server's own Kubernetes client is kept out of it on purpose. */
export interface Installation {
  /** The controller's ConfigMap as it is now. */
  readonly config: ControllerConfig;
  /** Where Tiphys is installed. */
  readonly namespace: string;
  readonly managedNamespace?: string;
  /** How long to wait for the controller to answer a request. */
  readonly answerTimeoutMs: number;
  /** Kubernetes does not guard these, so whoever reads them checks the caller's right first. */
  readonly databases: Databases;
  /** The repositories that the administrator offers beside the configuration's. */
  readonly sharedRepositories: () => Promise<ArtifactRepository[]>;
  /** The log of a superseded attempt by container, from the ConfigMap of this name. The caller's right is checked first. */
  readonly attemptLog: (name: string) => Promise<Record<string, string> | undefined>;
  readonly logger: Logger;
  readonly warnOn: WarnOn;
}

/** By lower-case name. */
export type Headers = Readonly<Record<string, unknown>>;

export interface Call {
  readonly identity: Identity;
  /** Acts as the caller. */
  readonly kube: HttpKubeClient;
  /** Aborted when the caller goes away, and for a stream also when the server stops. */
  readonly signal: AbortSignal;
  readonly installation: Installation;
  readonly headers: Headers;
  /** Checks a right whose scope the request alone does not show. */
  require(permission: Permission): Promise<void>;
}

export interface Handler<Request, Result> {
  access: Access<Request>;
  run(request: Request, call: Call): Promise<Result>;
}

/**
 * One method of the API, served over both gRPC and REST. A stream is returned once it is open, so that a failure to
 * open it gets a proper HTTP status.
 */
export type Operation<M extends MethodName> = Handler<
  RequestOf<M>,
  M extends StreamingMethod ? AsyncIterable<ResponseOf<M>> : ResponseOf<M>
>;

export type Operations = { [M in MethodName]?: Operation<M> };

export type PathParameters = Partial<Record<string, string>>;

export interface Exchange {
  request: FastifyRequest;
  reply: FastifyReply;
  parameters: PathParameters;
}

/** A route that has no gRPC counterpart. Its handler returns the body, and reads the request's by itself. */
export type Route = { verb: 'GET' | 'POST' | 'PUT' | 'DELETE'; path: string } & (
  | { access: 'public'; handle(exchange: Exchange): unknown }
  | { access: Access<PathParameters>; handle(exchange: Exchange, call: Call): unknown }
  | { access: Access<PathParameters>; stream(exchange: Exchange, call: Call): Promise<AsyncIterable<object>> }
);
