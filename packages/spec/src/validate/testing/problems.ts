import { decode, formatProblem, kinds, readManifests } from '@tiphys/core';
import { type Resource, validate, type ValidateOptions } from '../index.ts';

/** Validates the first of some objects, and looks for templates among the others. */
export function problemsOf(objects: any[], options: Partial<ValidateOptions> = {}): string[] {
  const resources = objects.map((object) => {
    const { value, problems } = decode<any>(kinds[object.kind as 'Workflow'].schema, object);
    if (problems.length > 0) throw new Error(problems.map(formatProblem).join('\n'));
    return value;
  });
  const ofScope = (cluster: boolean) =>
    resources.filter(({ kind }) => kind === `${cluster ? 'Cluster' : ''}WorkflowTemplate`);
  return validate(resources[0] as Resource, {
    getTemplate: ({ name, clusterScope }) => ofScope(clusterScope).find(({ metadata }) => metadata.name === name),
    templateNames: (clusterScope) => ofScope(clusterScope).map(({ metadata }) => metadata.name),
    ...options,
  }).map((problem) => (problem.kind === 'error' ? '' : 'unsupported ') + formatProblem(problem));
}

/** Reads a map from YAML in flow style, without its outer braces. */
export function flow(yaml: string): any {
  return readManifests(`{${yaml}}`)[0]?.value;
}

export function resourceOf(kind: string, spec: object, name = 'test'): object {
  return { kind, metadata: { name }, spec };
}

/** Templates for `main` to call: `run` needs nothing, `take` needs `text`, and `give` has outputs. */
export const CALLEES = flow(`list: [
  {name: run, container: {image: busybox}},
  {name: take, inputs: {parameters: [{name: text}]}, container: {image: busybox}},
  {name: give, container: {image: busybox}, outputs: {
    parameters: [{name: answer, valueFrom: {path: /a}, globalName: shared}], artifacts: [{name: file, path: /f}]}}]`).list;

export function workflowOf(main: string, spec = ''): object {
  return resourceOf('Workflow', {
    entrypoint: 'main',
    templates: [{ name: 'main', ...flow(main) }, ...CALLEES],
    ...flow(spec),
  });
}
