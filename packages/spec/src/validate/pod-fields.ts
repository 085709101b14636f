// Mistakes in a step's pod. They are for lint alone: a step that never runs, or a patch, may make them harmless.
import { didYouMean, isLabelKey, isLabelValue, type Container, type Template } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import type { Context } from './context.ts';
import type { Place } from './place.ts';
import { checkChoice, each } from './rules.ts';

const PULL_POLICIES = ['Always', 'IfNotPresent', 'Never'];
/** The volumes that Argo adds to a pod. */
const ARGO_VOLUMES = ['var-run-argo', 'input-artifacts', 'argo-staging', 'tmp-dir-argo'];

export function lintPodFields(template: Template, place: Place, context: Context): void {
  const { container, script, containerSet, sidecars, initContainers, metadata } = template;
  const containers: [Partial<Container> | undefined, Place][] = [
    [container, place.at('container')],
    [script, place.at('script')],
    ...each(containerSet?.containers, place.at('containerSet', 'containers')),
    ...each(sidecars, place.at('sidecars')),
    ...each(initContainers, place.at('initContainers')),
  ];
  const volumes = volumeNames(template, context);
  for (const [fields, at] of containers) {
    checkChoice(fields?.imagePullPolicy, PULL_POLICIES, 'imagePullPolicy', at.at('imagePullPolicy'));
    lintByteAmounts(fields?.resources, at.at('resources'));
    lintMounts(fields?.volumeMounts, volumes, at);
  }
  lintMounts(containerSet?.volumeMounts, volumes, place.at('containerSet'));
  lintLabels(metadata?.labels, place.at('metadata', 'labels'));
}

export function lintLabels(labels: Readonly<Record<string, string>> = {}, place: Place): void {
  const rule = "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";
  for (const [key, value] of Object.entries(labels)) {
    if (!hasTags(key) && !isLabelKey(key)) place.at(key).error(`'${key}' is not a valid label key. Use ${rule}.`);
    if (!hasTags(value) && !isLabelValue(value))
      place.at(key).error(`'${value}' is not a valid label value. Use ${rule}, or make it an annotation.`);
  }
}

/** Kubernetes itself writes a fraction such as 1.1Gi in thousandths, which takes far more digits. */
function lintByteAmounts(resources: Container['resources'], place: Place): void {
  for (const bound of ['requests', 'limits'] as const) {
    for (const resource of ['memory', 'ephemeral-storage']) {
      const [, digits] = /^(\d{1,6})m$/.exec(String(resources?.[bound]?.[resource])) ?? [];
      if (digits && Number(digits) > 0)
        place.at(bound, resource).error(`${digits}m is ${Number(digits) / 1000} bytes. Did you mean "${digits}Mi"?`);
    }
  }
}

/** Nothing if a tag, a patch or the workflow that uses this resource may bring others. */
function volumeNames(template: Template, { spec, reusable }: Context): string[] | undefined {
  const claims = spec.volumeClaimTemplates?.map(({ metadata }) => ({ name: metadata?.name ?? '' }));
  const names = [claims, spec.volumes, template.volumes].flatMap((list = []) => list.map(({ name }) => name));
  return reusable || spec.podSpecPatch || template.podSpecPatch || hasTags(names) ? undefined : names;
}

function lintMounts(mounts: Container['volumeMounts'], volumes: readonly string[] | undefined, place: Place): void {
  for (const [{ name }, at] of each(mounts, place.at('volumeMounts'))) {
    if (!volumes || hasTags(name) || volumes.includes(name) || ARGO_VOLUMES.includes(name)) continue;
    const advice = didYouMean(name, volumes) || ' Declare it under volumes or volumeClaimTemplates.';
    at.at('name').error(`volume '${name}' not found in workflow spec.${advice}`);
  }
}
