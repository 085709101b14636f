import { checkResourceTemplate, type ContainerSetTemplate, didYouMean, storeOf, type Template } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import type { Context } from './context.ts';
import { Graph } from './graph.ts';
import { hasTaggedNames } from './member-names.ts';
import type { Place } from './place.ts';
import { lintPodFields } from './pod-fields.ts';
import { checkDuration, checkInteger, checkNames, each, MEMBER_NAME } from './rules.ts';
import { checkExpressionField } from './tags.ts';

/** Checks the part that is particular to a kind of template that calls no others. */
export function checkLeaf(template: Template, place: Place, context: Context): void {
  const { containerSet, resource, http, data, suspend } = template;
  const mayBePatched = Boolean(template.podSpecPatch || context.spec.podSpecPatch);
  for (const kind of ['container', 'script'] as const) {
    if (template[kind] && !template[kind].image && !mayBePatched) place.at(kind, 'image').error('may not be empty');
  }
  checkMounts(template, place);
  if (context.lint) lintPodFields(template, place, context);
  checkNames(template.initContainers, MEMBER_NAME, place.at('initContainers'));
  checkNames(template.sidecars, MEMBER_NAME, place.at('sidecars'));
  if (containerSet) checkContainerSet(containerSet, template, place.at('containerSet'));
  if (resource) checkResource(template, place);
  if (http) {
    if (!http.url) place.at('http', 'url').error('may not be empty');
    checkInteger(http.timeoutSeconds, 0, place.at('http', 'timeoutSeconds'));
    checkExpressionField(http.successCondition, place.at('http', 'successCondition'), { helpers: false });
  }
  if (data) {
    if (!storeOf(data.source.artifactPaths))
      place.at('data', 'source').error('needs artifactPaths with a location or a key');
    for (const [{ expression }, at] of each(data.transformation, place.at('data', 'transformation'))) {
      checkExpressionField(expression, at.at('expression'));
    }
  }
  checkDuration(suspend?.duration, place.at('suspend', 'duration'));
}

function checkMounts(template: Template, place: Place): void {
  const kind = template.script ? 'script' : 'container';
  const mounts = each(template[kind]?.volumeMounts, place.at(kind, 'volumeMounts'));
  const artifacts = each(template.inputs?.artifacts, place.at('inputs', 'artifacts'));
  const claims = [
    ...mounts.map(([{ name, mountPath }, at]) => ({
      path: mountPath,
      by: `volumeMounts.${name}`,
      at: at.at('mountPath'),
    })),
    ...artifacts.map(([{ name, path }, at]) => ({ path, by: `inputs.artifacts.${name}`, at: at.at('path') })),
  ];
  const taken = new Map<string, string>();
  for (const { path, by, at } of claims) {
    if (!path) continue;
    if (taken.has(path)) at.error(`'${path}' already mounted in ${taken.get(path)}. Choose another path.`);
    else taken.set(path, by);
  }
}

function checkContainerSet(
  { containers, retryStrategy }: ContainerSetTemplate,
  template: Template,
  place: Place,
): void {
  if (containers.length === 0) place.at('containers').error('must have at least one container');
  checkNames(containers, MEMBER_NAME, place.at('containers'));
  const vertices = each(containers, place.at('containers')).map(([{ name, dependencies }, at]) => ({
    name,
    dependencies: each(dependencies, at.at('dependencies')),
  }));
  if (!hasTaggedNames(template)) new Graph(vertices).check();
  const { inputs, outputs } = template;
  const hasFiles = [inputs?.artifacts, outputs?.artifacts, outputs?.parameters].some((values) => values?.length);
  if (hasFiles && !containers.some(({ name }) => name === 'main' || hasTags(name))) {
    place.at('containers').error('must have a container named "main" for input or output');
  }
  checkInteger(retryStrategy?.retries, 0, place.at('retryStrategy', 'retries'));
  checkDuration(retryStrategy?.duration, place.at('retryStrategy', 'duration'));
}

function checkResource(template: Template, place: Place): void {
  for (const problem of checkResourceTemplate(template)) place.report(problem);
  const name = template.resource?.manifestFrom?.artifact.name;
  const inputs = template.inputs?.artifacts?.map((artifact) => artifact.name) ?? [];
  if (name !== undefined && !inputs.includes(name)) {
    const advice = didYouMean(name, inputs) || ' Declare it under inputs.artifacts.';
    place.at('resource', 'manifestFrom', 'artifact', 'name').error(`artifact '${name}' is not an input.${advice}`);
  }
}
