import { readFile } from 'node:fs/promises';

/**
 * OpenTelemetry's gRPC exporter loads grpc-js late, in two ways that do not survive bundling: through a `require` that
 * it makes for itself, and through an `import()` that expects named exports. A plain `require` is as late, and does.
 * @type {import('esbuild').Plugin}
 */
export const grpcExporterPlugin = {
  name: 'grpc-exporter',
  setup(build) {
    build.onLoad({ filter: /otlp-grpc-exporter-base\/dist\/[\w-]+\.mjs$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      return { contents: source.replaceAll(/(?:__require|await import)(?=\("@grpc\/grpc-js"\))/g, 'require') };
    });
  },
};
