import { once } from 'node:events';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { KubeError, type RawRequest } from '@tiphys/kube';
import { bundleOf } from '@tiphys/scripts';
import { Api, client, program, type Running } from '../support/index.ts';

/** Stands between a controller and the cluster, on loopback. It can drop the events of workflows, or everything. */
export class ApiProxy {
  state: 'sound' | 'deaf' | 'down' = 'sound';
  readonly #server = createServer((request, response) => void this.#forward(request, response));

  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  goDown(): void {
    this.state = 'down';
    this.#server.closeAllConnections();
  }

  async #forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.state === 'down') return void response.destroy();
    const closed = new AbortController();
    response.once('close', () => closed.abort());
    try {
      const request = await readRequest(incoming);
      const isWorkflowWatch = request.path.endsWith('/workflows') && Boolean(request.query?.watch);
      const isDropped = (): boolean => this.state === 'deaf' && isWorkflowWatch;
      const answer = await client.stream({ ...request, signal: closed.signal });
      response.flushHeaders();
      await pipeline(
        answer.filter(() => !isDropped()),
        response,
      );
    } catch (error) {
      if (response.headersSent || !(error instanceof KubeError) || error.code === 0) return void response.destroy();
      const { code, reason, message, details } = error;
      response.writeHead(code).end(JSON.stringify({ code, reason, message, details }));
    }
  }
}

async function readRequest(incoming: IncomingMessage): Promise<RawRequest> {
  const url = new URL(incoming.url ?? '', 'http://127.0.0.1');
  const body = await buffer(incoming);
  const { accept = 'application/json', 'content-type': type = 'application/json' } = incoming.headers;
  return {
    method: incoming.method as RawRequest['method'],
    path: url.pathname,
    query: Object.fromEntries(url.searchParams),
    headers: { Accept: accept, 'Content-Type': type },
    body: body.length > 0 ? JSON.parse(body.toString()) : undefined,
  };
}

export interface LocalController {
  running: Running;
  probes: Api;
}

/** Runs the controller as it is bundled for its image, for plain steps in one namespace. It reads the ConfigMap that is named. */
export async function startLocalController(
  { server, namespace, configMap }: { server: string; namespace: string; configMap: string },
  env: NodeJS.ProcessEnv,
): Promise<LocalController> {
  const folder = await mkdtemp(join(tmpdir(), 'tiphys-observe-'));
  const kubeconfig = {
    'current-context': 'proxy',
    contexts: [{ name: 'proxy', context: { cluster: 'proxy', user: 'proxy', namespace } }],
    clusters: [{ name: 'proxy', cluster: { server, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'proxy', user: {} }],
  };
  const files = { kubeconfig: JSON.stringify(kubeconfig), 'launcher-amd64': '', 'launcher-arm64': '' };
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  await cp((await bundleOf('controller')).folder, folder, { recursive: true });

  const running = program(process.execPath, [join(folder, 'main.mjs')], env).start(
    [
      `--kubeconfig=${join(folder, 'kubeconfig')}`,
      `--launcher-folder=${folder}`,
      `--configmap=${configMap}`,
      '--namespaced',
      '--health-port=0',
      '--executor-image=unused',
      '--agent-image=unused',
    ],
    { timeoutMs: 1_200_000 },
  );
  void running.ended.then(() => rm(folder, { recursive: true }));
  const [line] = await running.printed(/^.*Answering probes.*\n/m);
  const [, port] = /port"?[:=](\d+)/.exec(line) ?? [];
  return { running, probes: new Api(`http://127.0.0.1:${port}`) };
}

/** Each series of a scrape by its name and labels, less Argo's prefix. */
export function seriesOf(text: string): Record<string, number> {
  const lines = text.matchAll(/^(?:argo_workflows_)?(\w.*) (\S+)$/gm);
  return Object.fromEntries(lines.map(([, series, value]) => [series, Number(value)]));
}
