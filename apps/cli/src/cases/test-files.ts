import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RuntimeName } from '@tiphys/local';
import { hasCurrentNode } from '@tiphys/scripts/node';
import { goOnWithCurrentNode } from '../current-node.ts';
import { filesIn, isFolder, isTestFile } from '../files.ts';
import { printable } from '../view/text.ts';
import { Coverage } from './coverage.ts';
import { RealRuns } from './real-runs.ts';
import { asJunit, linesOf, summaryOf, totalsOf } from './report.ts';
import { runFile, runsSteps, type FileResult } from './run-suites.ts';

export interface TestOptions {
  update?: boolean;
  watch?: boolean;
  coverage?: boolean;
  junit?: string;
  runtime?: RuntimeName;
}

/** An editor may save in several writes. */
const settleMs = 100;

/** Runs the cases in these files and folders, and returns the exit code. */
export async function testFiles(paths: readonly string[], options: TestOptions): Promise<number> {
  if (options.watch) return watchFiles(paths, options);
  const { failures, errors } = totalsOf(await runAll(paths, options));
  return failures + errors > 0 ? 1 : 0;
}

async function runAll(paths: readonly string[], options: TestOptions): Promise<FileResult[]> {
  const found = await Promise.all(
    paths.map(async (path) => ((await isFolder(path)) ? (await filesIn(path)).filter(isTestFile) : [path])),
  );
  const files = new Map(found.flat().map((file) => [resolve(file), file]));
  if (files.size === 0 && !options.watch) throw new Error(`there is no *.test.yaml in ${paths.join(', ')}.`);
  if (!hasCurrentNode && (await Promise.all(files.values().map(runsSteps))).includes(true))
    await goOnWithCurrentNode('`run: true`');
  const coverage = options.coverage ? new Coverage() : undefined;
  const real = new RealRuns(options.runtime);
  const results: FileResult[] = [];
  for (const file of files.values()) {
    const result = await runFile(file, { update: options.update, coverage, real });
    console.log(linesOf(result).join('\n'));
    results.push(result);
  }
  console.log([...(coverage?.report().map(printable) ?? []), summaryOf(results)].join('\n'));
  if (options.junit) {
    await mkdir(dirname(options.junit), { recursive: true });
    await writeFile(options.junit, asJunit(results));
  }
  return results;
}

async function watchFiles(paths: readonly string[], options: TestOptions): Promise<never> {
  const { watch } = await import('chokidar');
  const roots = new Set(paths.map((path) => resolve(path)));
  const isLeftOut = (path: string): boolean => !roots.has(path) && /^(\.|node_modules$)/.test(basename(path));
  const watcher = watch([...roots], { ignoreInitial: true, ignored: isLeftOut });
  const used = new Set<string>();
  let hasChanged = false;
  watcher.on('all', (_, path) => {
    hasChanged ||= isTestFile(path) || roots.has(path) || used.has(path);
  });
  await once(watcher, 'ready');
  for (;;) {
    hasChanged = false;
    for (const { uses } of await runAll(paths, options)) for (const file of uses) used.add(resolve(file));
    watcher.add([...used]);
    console.log('Waiting for a change. Ctrl-C ends this.\n');
    // oxlint-disable-next-line no-unmodified-loop-condition -- the watcher sets it
    while (!hasChanged) await once(watcher, 'all');
    await sleep(settleMs);
  }
}
