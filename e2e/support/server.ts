import { randomBytes } from 'node:crypto';
import { request as plainRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as secureRequest } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { clientPrograms } from '@tiphys/cluster';
import { parseJson } from '@tiphys/core';
import { linesOf, resources } from '@tiphys/kube';
import { repositoryRoot } from '@tiphys/scripts';
import { client, cluster } from './cluster.ts';
import { program, type Program, type Running } from './programs.ts';
import { allow, type Rule } from './rights.ts';

/** The ClusterRole `argo-api-user` as it is installed, and the credentials of the artifact store. */
export async function apiUserRights(): Promise<Rule[]> {
  const path = '/apis/rbac.authorization.k8s.io/v1/clusterroles/argo-api-user';
  const { rules } = await client.request<{ rules: Rule[] }>({ path });
  return [...rules, { ...allow('get', '', 'secrets'), resourceNames: ['my-minio-cred'] }];
}

export interface CallOptions {
  /** Sent as it is if it is text or bytes, and otherwise as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  json: any;
}

const argo = join(await clientPrograms(), 'argo');

/** An API server as one caller sees it. */
export class Api {
  readonly url: URL;
  readonly token: string | undefined;

  constructor(url: string | URL, token?: string) {
    this.url = new URL(url);
    this.token = token;
  }

  as(token: string | undefined): Api {
    return new Api(this.url, token);
  }

  /** `route` is such as `GET /api/v1/info`. Resolves when the headers have come. */
  open(route: string, { body, headers, signal }: CallOptions = {}): Promise<IncomingMessage> {
    const [method, path] = route.split(' ');
    const credential = this.token && { Authorization: `Bearer ${this.token}` };
    const options = { method, path, headers: { ...credential, ...headers }, signal, rejectUnauthorized: false };
    const content = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
    return new Promise((resolve, reject) => {
      const send = this.url.protocol === 'https:' ? secureRequest : plainRequest;
      send(this.url, options, resolve).on('error', reject).end(content);
    });
  }

  async call(route: string, options?: CallOptions): Promise<Reply> {
    const response = await this.open(route, options);
    const { statusCode: status = 0, headers } = response;
    const content = await text(response);
    const json = headers['content-type']?.startsWith('application/json') ? parseJson(content) : undefined;
    return { status, headers, text: content, json };
  }

  /** The JSON of a call that must succeed. */
  async json(route: string, body?: unknown): Promise<any> {
    const reply = await this.call(route, { body });
    if (reply.status !== 200) throw new Error(`${route} gave ${reply.status}: ${reply.text}`);
    return reply.json;
  }

  /** The messages of a stream that must open. Leaving the loop over them closes it. */
  async stream(route: string, options?: CallOptions): Promise<AsyncGenerator<any>> {
    const response = await this.open(route, options);
    if (response.statusCode !== 200) throw new Error(`${route} gave ${response.statusCode}: ${await text(response)}`);
    return (async function* () {
      for await (const line of linesOf(response)) yield parseJson(line);
    })();
  }

  /** The stock CLI. It gets no kubeconfig, so all that it does goes through the server. */
  argo(namespace: string, transport: 'gRPC' | 'HTTP/1' = 'gRPC'): Program {
    return program(argo, [], {
      KUBECONFIG: '/dev/null',
      ARGO_NAMESPACE: namespace,
      ARGO_SERVER: this.url.host,
      ARGO_TOKEN: `Bearer ${this.token}`,
      ARGO_SECURE: String(this.url.protocol === 'https:'),
      ARGO_INSECURE_SKIP_VERIFY: 'true',
      ARGO_HTTP1: String(transport === 'HTTP/1'),
    });
  }
}

/** The server that `tiphys up` installed, called without a token. */
export const installedApi = new Api(`https://${await cluster.address('server')}`);

export interface OwnServer extends AsyncDisposable {
  api: Api;
  running: Running;
  /** No controller serves this instance, so its workflows stay as they were stored. */
  instanceId: string;
}

/** Runs a further server from source, on loopback and as the cluster's administrator. */
export async function startOwnServer(
  namespace: string,
  flags: string[] = [],
  config: Record<string, string> = {},
  env: NodeJS.ProcessEnv = {},
): Promise<OwnServer> {
  const instanceId = `parked-${randomBytes(3).toString('hex')}`;
  await client.create(resources.configMaps, {
    metadata: { namespace, name: instanceId },
    data: { ...config, instanceID: instanceId },
  });
  const where = [`--kubeconfig=${cluster.kubeconfig}`, `--namespace=${namespace}`, `--configmap=${instanceId}`];
  const server = program(process.execPath, [join(repositoryRoot, 'apps/server/src/main.ts')], {
    ARGO_NAMESPACE: undefined,
    ...env,
  });
  const running = server.start(['--address=127.0.0.1', '--port=0', ...where, ...flags], { timeoutMs: 4 * 3_600_000 });
  const [, port, tls] = await running.printed(/"port":(\d+),"tls":(\w+)/);
  return {
    api: new Api(`${tls === 'true' ? 'https' : 'http'}://127.0.0.1:${port}`),
    running,
    instanceId,
    async [Symbol.asyncDispose]() {
      running.process.kill('SIGKILL');
      await running.ended;
    },
  };
}
