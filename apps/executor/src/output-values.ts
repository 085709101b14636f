import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import type { Parameter } from '@tiphys/core';
import { paths, type ExecutorStep } from '@tiphys/step-protocol';
import { MissingOutputError, sourceOf } from './output-files.ts';
import { exists } from './shared-folder.ts';

/** More could not be stored in a task result, let alone a workflow. */
const largestValue = 1024 * 1024;

/** The main container's standard output, if its command ran. */
export async function readResult(): Promise<string | undefined> {
  const file = `${paths.stateOf('main')}.stdout`;
  if (!(await exists(file))) return undefined;
  const remedy = 'Write the data to a file and pass that as an artifact, and send logs to standard error.';
  return readValue(file, { source: 'standard output', kind: 'result', remedy });
}

export async function readParameter({
  parameter,
  staged,
  onVolume,
}: ExecutorStep['parameters'][number]): Promise<Parameter> {
  if (!staged) return parameter;
  const { path = '', default: fallback } = parameter.valueFrom ?? {};
  const file = await sourceOf({ staged, onVolume });
  if (file === undefined) {
    if (fallback !== undefined) return { ...parameter, value: fallback };
    throw new MissingOutputError(path, 'Write it, or set valueFrom.default.');
  }
  if (!(await stat(file)).isFile()) throw new Error(`${path} is not a file. Pass a folder as an artifact.`);
  const value = await readValue(file, { source: path, kind: 'parameter', remedy: 'Pass it as an artifact.' });
  return { ...parameter, value };
}

/** A file's text, less one final newline. It is exact, or else an error. */
async function readValue(file: string, words: Record<'source' | 'kind' | 'remedy', string>): Promise<string> {
  const { source, kind, remedy } = words;
  const { size } = await stat(file);
  const whole = size <= largestValue + 1 ? await readFile(file) : undefined;
  const bytes = whole?.at(-1) === 0x0a ? whole.subarray(0, -1) : whole;
  if (!bytes || bytes.length > largestValue)
    throw new Error(`${source} has ${size} bytes, and a ${kind} holds 1 MiB. ${remedy}`);
  if (!isUtf8(bytes))
    throw new Error(`${source} is not UTF-8, and a ${kind} is text. Encode it with base64, or pass it as an artifact.`);
  return bytes.toString();
}
