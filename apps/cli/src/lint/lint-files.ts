import { readFile, stat } from 'node:fs/promises';
import { styleText } from 'node:util';
import { limits, messageOf } from '@tiphys/core';
import { printable } from '../view/text.ts';
import { type Finding, findingsIn, type Source } from './findings.ts';

/** Prints what is wrong in the files, and returns the exit code. */
export async function lintFiles(files: readonly string[], { portable }: { portable?: boolean } = {}): Promise<number> {
  const sources: Source[] = [];
  const unread: Finding[] = [];
  for (const file of new Set(files)) {
    try {
      sources.push({ file, text: await readText(file) });
    } catch (error) {
      unread.push({ file, line: 1, column: 1, severity: 'error', message: `cannot be read: ${messageOf(error)}` });
    }
  }
  const findings = [...unread, ...findingsIn(sources, undefined, portable)];
  for (const { file, line, column, severity, message } of findings) {
    const label = styleText(severity === 'error' ? 'red' : 'yellow', severity);
    console.log(`${printable(file)}:${line}:${column}: ${label}: ${printable(message)}`);
  }
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const counts = `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}`;
  console.error(`${count(sources.length + unread.length, 'file')} checked: ${counts}.`);
  return errors > 0 ? 1 : 0;
}

export async function readText(file: string): Promise<string> {
  const info = await stat(file);
  if (info.isDirectory()) throw new Error(`it is a folder. Name its files, as in ${file.replace(/\/$/, '')}/*.yaml.`);
  if (info.size > limits.fileBytes) throw new Error(`it is larger than ${limits.fileBytes / 2 ** 20} MiB. Split it.`);
  return readFile(file, 'utf8');
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
