import { randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSeaweedFs } from '@tiphys/artifacts/testing';
import { capture, nodeBundle } from '@tiphys/scripts';
import { build } from 'esbuild';
import type { Benchmark, Measurement } from './harness/benchmark.ts';

const mebibytes = 1024;
/** As in the executor's image. */
const executorFlag = '--max-semi-space-size=1';
const archives = { tar: { tar: {} }, none: { none: {} } };

/** Bundled as the executor is, because loading an SDK from its many files costs memory of its own. */
async function bundleTransfer(outdir: string): Promise<string> {
  await build({
    ...nodeBundle,
    entryPoints: [join(import.meta.dirname, 'artifacts/transfer.ts')],
    outdir,
    splitting: true,
    minify: true,
    keepNames: true,
  });
  return join(outdir, 'transfer.mjs');
}

export default {
  description: 'Peak memory of a process that saves or loads 1 GiB of incompressible data in S3',
  async run() {
    const folder = await mkdtemp(join(tmpdir(), 'artifact-transfer-'));
    const { endpoint, stop } = await startSeaweedFs('access-key', 'secret-key');
    try {
      const transfer = await bundleTransfer(folder);
      const paths = { save: join(folder, 'source'), load: join(folder, 'loaded') };
      await writeFile(paths.save, Array<Buffer>(mebibytes).fill(randomBytes(1024 * 1024)));
      const s3 = {
        endpoint,
        insecure: true,
        bucket: 'bench',
        createBucketIfNotPresent: {},
        accessKeySecret: { name: 'bench', key: 'access-key' },
        secretKeySecret: { name: 'bench', key: 'secret-key' },
      };

      const measurements: Measurement[] = [];
      for (const [name, archive] of Object.entries(archives)) {
        const artifact = JSON.stringify({ name, archive, s3: { ...s3, key: name } });
        for (const [direction, path] of Object.entries(paths)) {
          const peak = Number(await capture(process.execPath, [executorFlag, transfer, direction, artifact, path]));
          measurements.push({
            name: `${direction}, archive ${name}`,
            unit: 'MB',
            samples: [peak],
            target: { atMost: 150 },
          });
        }
        await capture('cmp', [paths.save, paths.load]);
      }
      return measurements;
    } finally {
      await stop();
      await rm(folder, { recursive: true });
    }
  },
} satisfies Benchmark;
