import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { wholeNumber } from '../bench/harness/options.ts';

export interface Options {
  files: string[];
  argo: { controller: string; executor: string };
  /** How many workflows to generate, and the seed of the first. */
  generate: number;
  seed: number;
  shrinks: boolean;
  parallel: number;
  timeoutMs: number;
  /** The folder in which outcomes are kept from one run of the command to the next. */
  outcomes: string | undefined;
}

/** Throws for a bad option. Paths are taken from `folder`. docs/testing.md lists the options. */
export function readOptions(args: string[], folder: string): Options {
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      'argo-controller': text,
      'argo-executor': text,
      generate: text,
      seed: text,
      'no-shrink': { type: 'boolean' },
      parallel: text,
      timeout: text,
      outcomes: text,
    },
  });
  const { 'argo-controller': controller, 'argo-executor': executor } = values;
  if (!controller || !executor) throw new Error("Give Argo's programs with --argo-controller and --argo-executor.");
  const generate = wholeNumber('generate', values.generate, 1) ?? 0;
  if (positionals.length + generate === 0) throw new Error('Name some files, or give --generate N.');
  return {
    files: positionals.map((file) => resolve(folder, file)),
    argo: { controller: resolve(folder, controller), executor: resolve(folder, executor) },
    generate,
    seed: wholeNumber('seed', values.seed, 0) ?? 0,
    shrinks: !values['no-shrink'],
    parallel: wholeNumber('parallel', values.parallel, 1) ?? 6,
    timeoutMs: (wholeNumber('timeout', values.timeout, 1) ?? 300) * 1000,
    outcomes: values.outcomes && resolve(folder, values.outcomes),
  };
}
