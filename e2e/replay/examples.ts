/** Argo's examples, and what the pods of each once did. With those, the engine alone can take every decision again. */
import { readFileSync, writeFileSync } from 'node:fs';
import { readYaml, type Workflow } from '@tiphys/core';
import { plansOf } from '../../apps/cli/src/offline/plan-files.ts';
import { readExample } from '../support/examples.ts';

export interface Recording {
  /** The flags of `tiphys plan` that say what the commands did. */
  fail: string[];
  output: string[];
  /** What the controller made of that. */
  phases: Record<string, string | undefined>;
}

const lists = readYaml(readFileSync(new URL('../argo-examples.yaml', import.meta.url), 'utf8')) as Record<
  string,
  string[]
>;
const recordingsFile = new URL('fixtures/recordings.jsonl', import.meta.url);

export const filesOf = (list: string): string[] => (lists[list] ?? []).map((name) => `${name}.yaml`);

/** Each example that can run on the development cluster, and the phase in which it ends. */
export const cases = [
  ...[...filesOf('Succeeded'), ...filesOf('byChance')].map((file) => [file, 'Succeeded']),
  ...filesOf('Failed').map((file) => [file, 'Failed']),
];

/** The stand-in for Alpine has Debian's busybox, which spells this option differently. */
export const example = (file: string): string => readExample(file).replace('nc -lk ', 'nc -ll ');

export function planOf(file: string, choices: Partial<Pick<Recording, 'fail' | 'output'>>): Workflow | undefined {
  const refersToOthers = /templateRef|configMapKeyRef/i.test(example(file));
  const sources = [file, ...(refersToOthers ? filesOf('applied') : [])].map((name) => ({
    file: name,
    text: example(name),
  }));
  return plansOf(sources, choices).plans[0]?.workflow;
}

export function recordings(): Map<string, Recording> {
  const lines = readFileSync(recordingsFile, 'utf8').split('\n').filter(Boolean);
  return new Map(lines.map((line) => JSON.parse(line) as [string, Recording]));
}

export function record(file: string, recording: Recording): void {
  const lines = [...recordings().set(file, recording)].map((entry) => `${JSON.stringify(entry)}\n`);
  writeFileSync(recordingsFile, lines.sort().join(''));
}
