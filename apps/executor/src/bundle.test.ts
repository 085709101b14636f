import { join } from 'node:path';
import { nodeBundle } from '@tiphys/scripts';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

const { metafile } = await build({
  ...nodeBundle,
  entryPoints: [join(import.meta.dirname, 'main.ts')],
  outdir: 'unused',
  write: false,
  metafile: true,
  splitting: true,
});

/** The source files whose code Node loads along with this one, in a bundle like the image's. */
function loadedWith(source) {
  const { outputs } = metafile;
  const chunks = new Set([Object.keys(outputs).find((chunk) => outputs[chunk].entryPoint?.endsWith(source))]);
  for (const chunk of chunks) {
    for (const { path, kind, external } of outputs[chunk].imports) {
      if (kind === 'import-statement' && !external) chunks.add(path);
    }
  }
  return [...chunks].flatMap((chunk) => Object.keys(outputs[chunk].inputs));
}

test.each(['src/main.ts', 'src/inputs.ts', 'src/output-artifacts.ts'])('%s loads no library of any size', (source) => {
  const heavy = /@aws-sdk|@azure|@grpc|google|@kubernetes|\/yaml\/|packages\/(expr|kube)\//;
  expect(loadedWith(source).filter((file) => heavy.test(file))).toEqual([]);
});

test("a store's SDK comes with that store", () => {
  expect(loadedWith('stores/s3.ts').join()).toContain('@aws-sdk');
  expect(loadedWith('stores/s3.ts').join()).not.toMatch(/@azure|@grpc/);
});
