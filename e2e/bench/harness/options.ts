import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '@tiphys/core';

export interface Options {
  names: string[];
  /** Takes the place of a race's own size. */
  size: number | undefined;
  /** How many samples of each contender a race should have, counting those in the results file. */
  runs: number;
  contenders: string[] | undefined;
  results: string | undefined;
  chart: string | undefined;
  /** The folder for CPU profiles of Tiphys's controller. */
  profiles: string | undefined;
  argo: { controller: string; executor: string } | undefined;
}

/** Throws for a bad option. Paths are taken from `folder`. docs/testing.md lists the options. */
export function readOptions(args: string[], folder: string): Options {
  const text = { type: 'string' } as const;
  const { values, positionals: names } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      size: text,
      runs: text,
      contenders: text,
      results: text,
      chart: text,
      profiles: text,
      'argo-controller': text,
      'argo-executor': text,
    },
  });
  const path = (given: string | undefined): string | undefined => given && resolve(folder, given);
  const [controller, executor] = [values['argo-controller'], values['argo-executor']].map(path);
  if (!controller !== !executor) throw new Error('Give both --argo-controller and --argo-executor, or neither.');
  return {
    names,
    size: wholeNumber('size', values.size, 1),
    runs: wholeNumber('runs', values.runs, 0) ?? 3,
    contenders: values.contenders?.split(','),
    results: path(values.results),
    chart: path(values.chart),
    profiles: path(values.profiles),
    argo: controller && executor ? { controller, executor } : undefined,
  };
}

/** Reads this process's command line, or says what is wrong with it and exits. */
export function optionsOrExit<T>(read: (args: string[], folder: string) => T): T {
  try {
    // npm moves to the root, but the user's paths are relative to where the command was typed.
    return read(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd());
  } catch (error) {
    console.error(messageOf(error));
    return process.exit(2);
  }
}

export function wholeNumber(name: string, given: string | undefined, least: number): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= least) return Number(given);
  throw new Error(`--${name} must be a whole number of at least ${least}, not "${given}".`);
}
