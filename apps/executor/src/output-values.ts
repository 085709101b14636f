import type { Parameter } from '@tiphys/core';
import { paths, type ExecutorStep } from '@tiphys/step-protocol';
import { keptFile, readParameterFile, resultIn } from '@tiphys/step-protocol/outputs';
import { MissingOutputError, sourceOf } from './output-files.ts';
import { exists } from './shared-folder.ts';

/** The main container's standard output, if its command ran. */
export async function readResult(): Promise<string | undefined> {
  const file = `${paths.stateOf('main')}.stdout`;
  return (await exists(file)) ? resultIn(await keptFile(file)) : undefined;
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
  return { ...parameter, value: await readParameterFile(file, path) };
}
