import { cp } from 'node:fs/promises';
import {
  didYouMean,
  endsWithSteps,
  messageOf,
  parseStepPath,
  storeOf,
  type Artifact,
  type Parameter,
  type WorkflowSpec,
} from '@tiphys/core';
import { callingAlone } from '@tiphys/plan';
import { localBucket, localRepository } from './artifact-store.ts';
import { below, type Folders } from './folders.ts';
import type { Sources } from './sources.ts';
import { callsIn, nameOf } from './steps.ts';

/** What only a run of the steps around it could give. */
const ofCaller = /\{\{(?:[^{}]*[^\w.{}])?(?:steps|tasks|inputs|item|workflow\.outputs)\b/;

/** A spec that runs one step and no other. An input is a parameter's value, or the path of an artifact. */
export async function aloneWith(
  spec: WorkflowSpec,
  { step, inputs, run }: { step: string; inputs: ReadonlyMap<string, string>; run: string },
  sources: Sources,
  folders: Folders,
): Promise<WorkflowSpec> {
  const wanted = parseStepPath(step).map(({ name }) => ({ name, marks: [] }));
  const calls = callsIn(spec, sources, { depth: wanted.length });
  const [call, ...others] = calls.filter(({ path }) => wanted.length > 0 && endsWithSteps(path, wanted));
  if (!call) throw new Error(`--only ${step}: no step has that name.${didYouMean(step, calls.map(nameOf))}`);
  const callOf = ({ target, arguments: passed }: typeof call): string => JSON.stringify([target, passed]);
  if (others.some((other) => callOf(other) !== callOf(call)))
    throw new Error(`--only ${step}: name one of ${[call, ...others].map(nameOf).join(', ')}.`);
  if (!call.template) throw new Error(`--only ${step}: its template is in none of the files, or a tag names it.`);

  const { parameters = [], artifacts = [] } = call.template.inputs ?? {};
  const names = [...parameters, ...artifacts].map(({ name }) => name);
  const stranger = inputs.keys().find((name) => !names.includes(name));
  if (stranger) throw new Error(`--input ${stranger}: the step has no such input.${didYouMean(stranger, names)}`);
  const missing: string[] = [];
  function passedOn<T extends Parameter | Artifact>(
    name: string,
    passed: T[] = [],
    isNeeded: boolean,
    what: string,
  ): T[] {
    const argument = passed.find((each) => each.name === name);
    if (argument && !ofCaller.test(JSON.stringify(argument))) return [argument];
    if (argument || isNeeded) missing.push(`--input ${name}=${what}`);
    return [];
  }

  const given = {
    parameters: parameters.flatMap(({ name, ...declared }): Parameter[] => {
      const isOpen = call.path.length > 1 && (declared.value ?? declared.default ?? declared.valueFrom) === undefined;
      const passed = call.path.length > 1 ? call.arguments?.parameters : spec.arguments?.parameters;
      return inputs.has(name) ? [{ name, value: inputs.get(name) }] : passedOn(name, passed, isOpen, 'VALUE');
    }),
    artifacts: [] as Artifact[],
  };
  for (const artifact of artifacts) {
    const { name } = artifact;
    const [file, key] = [inputs.get(name), `inputs/${run}/${name}`];
    if (file === undefined) {
      given.artifacts.push(
        ...passedOn(name, call.arguments?.artifacts, !artifact.optional && !storeOf(artifact), 'FILE'),
      );
      continue;
    }
    await cp(file, below(folders.bucket(localBucket), key), { recursive: true, dereference: true }).catch(
      (cause: unknown) => {
        throw new Error(`--input ${name}: ${messageOf(cause)}`, { cause });
      },
    );
    given.artifacts.push({ name, s3: { ...localRepository.s3, key }, archive: { none: {} } });
  }
  if (missing.length > 0) throw new Error(`--only ${step} needs ${missing.join(' ')}, since no other step runs.`);
  return callingAlone(spec, { name: call.path.at(-1)?.name ?? step, ...call.target, arguments: given });
}
