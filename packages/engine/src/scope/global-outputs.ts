import { isDeepStrictEqual } from 'node:util';
import { cloneJson, type Artifact, type NodeStatus, type Outputs, type Parameter } from '@tiphys/core';

/** Those of a step's outputs that have a `globalName`, under that name. */
export function globalsOf({ parameters = [], artifacts = [] }: Outputs = {}): Required<
  Pick<Outputs, 'parameters' | 'artifacts'>
> {
  return {
    parameters: underGlobalNames(parameters).map(({ name, value }) => ({ name, value })),
    artifacts: underGlobalNames(artifacts),
  };
}

export function withGlobals(outputs: Outputs | undefined, added: Outputs): Outputs {
  return {
    parameters: replaceByName(outputs?.parameters, added.parameters),
    artifacts: replaceByName(outputs?.artifacts, added.artifacts),
  };
}

/** The workflow's outputs as these nodes alone would have left them. */
export function globalsLeftBy(nodes: Iterable<NodeStatus>, current: Outputs | undefined): Outputs | undefined {
  const exported = Array.from(nodes, ({ finishedAt = '', outputs }) => ({ finishedAt, ...globalsOf(outputs) }));
  function latest<T extends Parameter | Artifact>(
    values: T[] | undefined,
    of: (node: (typeof exported)[number]) => T[],
  ): T[] | undefined {
    const byName = Map.groupBy(
      exported.flatMap((node) => of(node).map((value) => ({ value, at: node.finishedAt }))),
      ({ value }) => value.name,
    );
    const left = values?.flatMap((value) => {
      const writes = byName.get(value.name)?.toSorted((a, b) => a.at.localeCompare(b.at)) ?? [];
      const last = writes.at(-1);
      // Times are whole seconds, and of the writes in one second the stored one came last.
      const stands = writes.some((write) => write.at === last?.at && isDeepStrictEqual(cloneJson(write.value), value));
      return stands ? value : (last?.value ?? []);
    });
    return left?.length ? left : undefined;
  }
  const parameters = latest(current?.parameters, (node) => node.parameters);
  const artifacts = latest(current?.artifacts, (node) => node.artifacts);
  return parameters || artifacts ? { parameters, artifacts } : undefined;
}

function underGlobalNames<T extends Parameter | Artifact>(outputs: readonly T[]): T[] {
  return outputs.flatMap(({ globalName, ...output }) => (globalName ? [{ ...output, name: globalName } as T] : []));
}

function replaceByName<T extends { name: string }>(old: readonly T[] = [], added: readonly T[] = []): T[] | undefined {
  const merged = [...new Map([...old, ...added].map((output) => [output.name, output])).values()];
  return merged.length > 0 ? merged : undefined;
}
