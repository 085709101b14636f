import { readFile, writeFile } from 'node:fs/promises';
import { annotations, formatPath, isRecord, own, readManifests, YamlError, type Path } from '@tiphys/core';
import type { Plan } from '@tiphys/plan';
import { stringify } from 'yaml';

const mostDifferences = 10;

function podsOf({ pods, steps }: Plan): object {
  return Object.fromEntries(
    pods.map((pod) => [own(steps, pod.metadata.annotations?.[annotations.nodeId] ?? '')?.step, pod]),
  );
}

export async function writeSnapshot(file: string, plan: Plan): Promise<void> {
  await writeFile(file, stringify(podsOf(plan), { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 }));
}

/** A line for each value in which the plan's pods differ from the file's. */
export async function differencesFromSnapshot(file: string, plan: Plan): Promise<string[]> {
  const remedy = 'If the pods are right, run with --update.';
  try {
    const [manifest] = readManifests(await readFile(file, 'utf8'));
    const lines = Array.from(
      differences(manifest?.value, podsOf(plan), []).take(mostDifferences),
      ([path, expected, got]) => {
        const { line = 1, column = 1 } = manifest?.locate(path) ?? {};
        return `${file}:${line}:${column}: expected ${formatPath(path) || 'pods'} ${shown(expected)}, got ${shown(got)}`;
      },
    );
    return lines.length > 0 ? [...lines, remedy] : [];
  } catch (error) {
    if (error instanceof YamlError) return [`${file}: ${error.message}`, remedy];
    if ((error as NodeJS.ErrnoException).code === 'ENOENT')
      return [`${file} does not exist. Run with --update to write it.`];
    throw error;
  }
}

function* differences(expected: unknown, got: unknown, path: Path): Generator<[Path, unknown, unknown]> {
  if (Array.isArray(expected) && Array.isArray(got)) {
    for (const index of (expected.length > got.length ? expected : got).keys())
      yield* differences(expected[index], got[index], [...path, index]);
  } else if (isRecord(expected) && isRecord(got)) {
    for (const key of Object.keys({ ...expected, ...got }))
      yield* differences(own(expected, key), own(got, key), [...path, key]);
  } else if (JSON.stringify(expected) !== JSON.stringify(got)) {
    yield [path, expected, got];
  }
}

function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? 'none';
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}
