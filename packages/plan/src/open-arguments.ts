import { storeOf, type Workflow } from '@tiphys/core';
import type { StandIns } from './stand-ins.ts';
import { specIn, type Surroundings } from './surroundings.ts';

/** The workflow with a stand-in for each argument and each input of its entry point that only a submitter would give. */
export function withOpenArguments(workflow: Workflow, surroundings: Surroundings, standIns: StandIns): Workflow {
  const { arguments: declared, entrypoint, templates } = specIn(surroundings, workflow);
  const { inputs } = templates?.find(({ name }) => name === entrypoint) ?? {};
  const besides = <T extends { name: string }>(first: T[] = [], second: T[] = []): T[] => [
    ...first,
    ...second.filter(({ name }) => !first.some((each) => each.name === name)),
  ];
  const needed = inputs?.parameters?.filter((input) => (input.value ?? input.default ?? input.valueFrom) === undefined);
  const parameters = besides(declared?.parameters, needed).map((parameter) => {
    if ((parameter.value ?? parameter.valueFrom) !== undefined) return parameter;
    const value = parameter.default ?? parameter.enum?.[0] ?? standIns.for(`parameter ${parameter.name}`);
    return { ...parameter, value };
  });
  const neededArtifacts = inputs?.artifacts?.filter((input) => !input.optional && !storeOf(input));
  const artifacts = besides(declared?.artifacts, neededArtifacts).map((artifact) =>
    storeOf(artifact) ? artifact : { name: artifact.name, s3: { key: standIns.for(`artifact ${artifact.name}`) } },
  );
  return { ...workflow, spec: { ...workflow.spec, arguments: { parameters, artifacts } } };
}
