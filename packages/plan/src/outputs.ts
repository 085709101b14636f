import { keyOf, storeOf, withKey, type Artifact, type Outputs, type Parameter, type Template } from '@tiphys/core';
import { completeOutputs } from '@tiphys/engine/offline';

/** What `--output` can set on a step of this template, besides its exit code. */
export function outputNames({ outputs, steps, dag, suspend, resource }: Template): string[] {
  const parameters = outputs?.parameters?.map(({ name }) => name) ?? [];
  return steps || dag || suspend || resource ? parameters : [...parameters, 'result'];
}

/** The outputs of a step that never ran. `declared` has its tags substituted, and `valueOf` knows no fixed value. */
export function pretendedOutputs(
  declared: Outputs | undefined,
  valueOf: (name: string) => string,
  others: Pick<Outputs, 'result' | 'exitCode'>,
): Outputs | undefined {
  const parameters = declared?.parameters?.flatMap(({ name, value }): Parameter[] =>
    value === undefined ? [{ name, value: valueOf(name) }] : [],
  );
  const artifacts = declared?.artifacts?.map(stored);
  return completeOutputs(declared ?? {}, { ...others, parameters, artifacts });
}

function stored(artifact: Artifact): Artifact {
  const located = storeOf(artifact) ? artifact : { ...artifact, s3: {} };
  return keyOf(located) ? located : withKey(located, artifact.name);
}

/** Puts the user's values in place of those that a step has worked out. */
export function withChosen(outputs: Outputs | undefined, chosen: ReadonlyMap<string, string>): Outputs | undefined {
  const parameters = outputs?.parameters?.map((each) => ({ ...each, value: chosen.get(each.name) ?? each.value }));
  return parameters ? { ...outputs, parameters } : outputs;
}
