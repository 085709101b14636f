import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CoreV1Api, KubeConfig } from '@kubernetes/client-node';
import { resources } from '@tiphys/kube';
import { capture, nodeBundle } from '@tiphys/scripts';
import { build } from 'esbuild';
import { client, cluster, systemNamespace as namespace } from '../support/cluster.ts';
import { repeat, type Benchmark, type Measurement } from './harness/benchmark.ts';

const calls = 300;

/** The least that a program takes of each client. The library's is imported by file, since its index costs more still. */
const imports = {
  nothing: 'globalThis.kept = 0;',
  ours: "import { HttpKubeClient, inClusterConnection } from '@tiphys/kube'; globalThis.kept = [HttpKubeClient, inClusterConnection];",
  'client-node': `import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
    import { ObjectCoreV1Api } from '@kubernetes/client-node/dist/gen/types/ObjectParamAPI.js';
    globalThis.kept = [KubeConfig, ObjectCoreV1Api];`,
};

/** Bundled as an app is. */
async function costOfLoading(name: string, source: string): Promise<Measurement[]> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-bench-'));
  const outfile = join(folder.path, 'main.mjs');
  const contents = `${source} console.log(JSON.stringify([performance.now(), process.memoryUsage.rss() / 1e6]));`;
  await build({
    ...nodeBundle,
    stdin: { contents, resolveDir: import.meta.dirname },
    outfile,
    minifyWhitespace: true,
    minifySyntax: true,
  });
  const samples = await repeat(
    7,
    async () => JSON.parse(await capture(process.execPath, [outfile])) as [number, number],
  );
  return [
    { name: `start with ${name}`, unit: 'ms', samples: samples.map(([ms]) => ms) },
    { name: `memory with ${name}`, unit: 'MB', samples: samples.map(([, megabytes]) => megabytes) },
  ];
}

async function costOfCalling(name: string, call: () => Promise<unknown>): Promise<Measurement> {
  const samples = await repeat(5, async () => {
    const before = process.cpuUsage();
    await repeat(calls, call);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / calls;
  });
  return { name: `CPU to read a pod with ${name}`, unit: 'ms', samples };
}

export default {
  description: "what @kubernetes/client-node costs to load and to call, beside the client of Tiphys's own",
  async run() {
    const measurements = [];
    for (const [name, source] of Object.entries(imports)) measurements.push(...(await costOfLoading(name, source)));

    const { items } = await client.list(resources.pods, { namespace, labelSelector: 'app=workflow-controller' });
    const pod = { namespace, name: items[0]?.metadata.name ?? '' };
    const config = new KubeConfig();
    config.loadFromFile(cluster.kubeconfig);
    const library = config.makeApiClient(CoreV1Api);
    measurements.push(await costOfCalling('ours', () => client.get(resources.pods, pod)));
    measurements.push(await costOfCalling('client-node', () => library.readNamespacedPod(pod)));
    return measurements;
  },
} satisfies Benchmark;
