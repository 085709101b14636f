import { open, readFile, stat } from 'node:fs/promises';
import type { Parameter } from '@tiphys/core';
import { paths, type ExecutorStep } from '@tiphys/engine/step-protocol';
import { sourceOf } from './output-files.ts';
import { ifPresent } from './shared-folder.ts';

const resultBytes = 256 * 1024;
/** More could not be stored in a task result, let alone a workflow. */
const largestParameter = 1024 * 1024;

/** The end of the main container's standard output, less one final newline. */
export async function readResult(): Promise<string | undefined> {
  await using file = await ifPresent(open(`${paths.stateOf('main')}.stdout`));
  if (!file) return undefined;
  const { size } = await file.stat();
  const tail = Buffer.alloc(Math.min(size, resultBytes + 1));
  await file.read(tail, 0, tail.length, size - tail.length);
  let kept = (tail.at(-1) === 0x0a ? tail.subarray(0, -1) : tail).subarray(-resultBytes);
  // The cut may have fallen inside a character.
  while (size > resultBytes && ((kept[0] ?? 0) & 0xc0) === 0x80) kept = kept.subarray(1);
  return kept.toString();
}

export async function readParameter(
  { parameter, staged, onVolume }: ExecutorStep['parameters'][number],
  isWhole: boolean,
): Promise<Parameter> {
  if (!staged) return parameter;
  const { path, default: fallback } = parameter.valueFrom ?? {};
  const source = await sourceOf({ staged, onVolume }, isWhole);
  if (source === undefined) {
    if (fallback !== undefined) return { ...parameter, value: fallback };
    throw new Error(`${path}: no such file or directory. Write it, or set valueFrom.default.`);
  }
  const entry = await stat(source);
  if (!entry.isFile()) throw new Error(`${path} is not a file. Pass a folder as an artifact.`);
  if (entry.size > largestParameter) {
    throw new Error(`${path} has ${entry.size} bytes, and a parameter holds 1 MiB. Pass it as an artifact.`);
  }
  return { ...parameter, value: (await readFile(source, 'utf8')).replace(/\n$/, '') };
}
