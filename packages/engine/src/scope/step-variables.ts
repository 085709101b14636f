import {
  fanIn,
  isRecord,
  parseJsonVerbatim,
  storeOf,
  type Artifact,
  type NodeStatus,
  type Template,
} from '@tiphys/core';
import { effectivePhase } from '../graph/edges.ts';
import { StepError } from '../step-error.ts';
import { asValue, type Readers } from './lazy-variables.ts';
import { resultOf } from './result-readers.ts';

/** What later steps can read of one node, by names such as `outputs.result`. */
export function nodeReaders(node: NodeStatus, template: Template | undefined, onRacingRead: () => void): Readers {
  const racing = (value: string | undefined) => (): string => {
    onRacingRead();
    return value ?? '';
  };
  const readers: Readers = new Map<string, () => string | undefined>([
    ['id', () => node.id],
    ['status', () => effectivePhase(node)],
    ['ip', () => node.podIP ?? ''],
    ['hostNodeName', () => node.hostNodeName ?? ''],
    ['startedAt', racing(node.startedAt)],
    ['finishedAt', racing(node.finishedAt)],
  ]);

  // What is declared but was not produced is absent, which is not the same as empty or unknown.
  for (const { name, valueFrom } of template?.outputs?.parameters ?? []) {
    readers.set(`outputs.parameters.${name}`, () => valueFrom?.default ?? null);
  }
  for (const { name } of template?.outputs?.artifacts ?? []) readers.set(`outputs.artifacts.${name}`, () => null);
  const { exitCode = null, parameters = [], artifacts = [] } = node.outputs ?? {};
  readers.set('outputs.result', () => resultOf(node) ?? null).set('exitCode', () => exitCode);
  for (const { name, value } of parameters)
    if (value !== undefined) readers.set(`outputs.parameters.${name}`, () => value);
  for (const artifact of artifacts) {
    if (storeOf(artifact)) readers.set(`outputs.artifacts.${artifact.name}`, () => asValue(artifact));
  }
  return readers;
}

/** The outputs of a loop: those of its members that succeeded, in order, as JSON lists. */
export function loopReaders(members: readonly NodeStatus[], template: Template | undefined): Readers {
  const succeeded = members.filter((member) => effectivePhase(member) === 'Succeeded');
  const maps = succeeded.flatMap(({ outputs }) =>
    outputs?.parameters?.length ? [new Map(outputs.parameters.map(({ name, value }) => [name, value ?? '']))] : [],
  );
  const readers: Readers = new Map([
    ['outputs.result', once(() => JSON.stringify(succeeded.flatMap(parsedResult)))],
    ['outputs.parameters', once(() => JSON.stringify(maps.map((map) => Object.fromEntries([...map].sort(byKey)))))],
  ]);
  const declared = template?.outputs?.parameters?.map(({ name }) => name) ?? [];
  for (const name of new Set([...declared, ...(maps[0]?.keys() ?? [])])) {
    readers.set(
      `outputs.parameters.${name}`,
      once(() => listOf(maps.flatMap((map) => map.get(name) ?? []))),
    );
  }
  return readers;
}

/** Each artifact of a loop: those of its members that succeeded, by their index. */
export function fanInReaders(members: readonly NodeStatus[], template: Template | undefined): Readers {
  const byName = new Map<string, Artifact[]>(template?.outputs?.artifacts?.map(({ name }) => [name, []]));
  for (const [index, member] of members.entries()) {
    for (const artifact of effectivePhase(member) === 'Succeeded' ? (member.outputs?.artifacts ?? []) : []) {
      if (!byName.has(artifact.name)) byName.set(artifact.name, []);
      if (storeOf(artifact)) byName.get(artifact.name)?.push({ ...artifact, name: String(index) });
    }
  }
  return new Map(Array.from(byName, ([name, made]) => [`outputs.artifacts.${name}`, () => asValue(fanIn(name, made))]));
}

function byKey([a]: [string, string], [b]: [string, string]): number {
  return a < b ? -1 : 1;
}

function once(read: () => string): () => string {
  let value: string | undefined;
  return () => (value ??= read());
}

function parsedResult(node: NodeStatus): unknown[] {
  const { displayName } = node;
  const result = resultOf(node);
  if (result === undefined) return [];
  const parsed = tryParse(result);
  if (parsed !== undefined) return [parsed];
  const remedy = 'Print JSON, or gather an output parameter.';
  throw new StepError(`the result of ${displayName} is not JSON, so the loop's results cannot be gathered. ${remedy}`);
}

/** Values are parsed only if all are JSON objects or lists; numbers stay strings. */
function listOf(values: string[]): string {
  const parsed = values.map(tryParse);
  return JSON.stringify(parsed.every((value) => isRecord(value) || Array.isArray(value)) ? parsed : values);
}

function tryParse(text: string): unknown {
  try {
    return parseJsonVerbatim(text);
  } catch {
    return undefined;
  }
}
