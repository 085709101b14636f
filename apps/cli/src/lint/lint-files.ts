import { resolve } from 'node:path';
import { text as readStream } from 'node:stream/consumers';
import { limits, messageOf } from '@tiphys/core';
import { filesIn, holdsArgoObjects, isFolder, isTestFile, readText, TooLargeError } from '../files.ts';
import type { TargetOptions } from '../target.ts';
import { counted } from '../view/text.ts';
import { type Finding, findingsIn, type Source } from './findings.ts';
import { formats } from './formats.ts';

export interface LintFilesOptions extends TargetOptions {
  portable?: boolean;
  format: keyof typeof formats;
  templates: 'files' | 'cluster' | 'ignore';
}

/** Prints what is wrong in the files and folders, and returns the exit code. */
export async function lintFiles(paths: readonly string[], options: LintFilesOptions): Promise<number> {
  const { sources, unread } = await readAll(paths);
  const { portable, templates } = options;
  const found =
    templates === 'cluster'
      ? await (await import('./cluster-templates.ts')).findingsWithCluster(sources, options)
      : findingsIn(sources, { portable, mayBeMissing: () => templates === 'ignore' });
  const findings = [...unread, ...found];
  process.stdout.write(formats[options.format](findings));
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const counts = `${counted(errors, 'error')}, ${counted(findings.length - errors, 'warning')}`;
  console.error(`${counted(sources.length + unread.length, 'file')} checked: ${counts}.`);
  return errors > 0 ? 1 : 0;
}

async function readAll(paths: readonly string[]): Promise<{ sources: Source[]; unread: Finding[] }> {
  const sources: Source[] = [];
  const unread: Finding[] = [];
  const seen = new Set<string>();
  for (const path of paths) {
    const isSearched = path !== '-' && (await isFolder(path));
    for (const name of isSearched ? (await filesIn(path)).filter((each) => !isTestFile(each)) : [path]) {
      if (seen.has(resolve(name))) continue;
      const file = name === '-' ? 'stdin' : name;
      try {
        const text = name === '-' ? await readStream(withinLimit(process.stdin)) : await readText(name);
        if (isSearched && !holdsArgoObjects(text)) continue;
        sources.push({ file, text });
      } catch (error) {
        // A large file in a folder is data.
        if (isSearched && error instanceof TooLargeError) continue;
        unread.push({ file, line: 1, column: 1, severity: 'error', message: `cannot be read: ${messageOf(error)}` });
      }
      seen.add(resolve(name));
    }
  }
  return { sources, unread };
}

async function* withinLimit(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    if ((bytes += chunk.length) > limits.fileBytes) throw new TooLargeError();
    yield chunk;
  }
}
