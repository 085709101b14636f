/** esbuild's options for a program that Node runs as ES modules. The banner lets CommonJS libraries use `require`. */
export const nodeBundle = /** @type {const} */ ({
  bundle: true,
  platform: 'node',
  format: 'esm',
  // ali-oss names it for a client of its own, which is not used.
  external: /** @type {string[]} */ (['proxy-agent']),
  outExtension: { '.js': '.mjs' },
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
});
