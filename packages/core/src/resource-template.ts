import { messageOf, type Path, type Problem } from './problems.ts';
import {
  kubectlHint,
  parseResourceFlags,
  recognizeFlag,
  resourceActions,
  type ResourceAction,
} from './resource-flags.ts';
import type { ResourceTemplate, Template } from './schema/templates.ts';
import { parseLabelSelector } from './selectors.ts';
import { readManifests } from './yaml.ts';

const mergeStrategies = ['strategic', 'merge', 'json'];

const holdsTag = (text: string): boolean => text.includes('{{');

export function resourceActionOf({ action }: ResourceTemplate): ResourceAction | undefined {
  return resourceActions.find((known) => known === action);
}

/**
 * What is wrong with a resource template, with paths from the template. Text that holds a tag is passed over, since the
 * agent checks it when it runs. `substituted` says that there are no tags left, so that `{{` is only data.
 */
export function checkResourceTemplate(template: Template, { substituted = false } = {}): Problem[] {
  const { resource } = template;
  if (!resource) return [];
  const isFinal = (text: string): boolean => substituted || !holdsTag(text);
  const problems: Problem[] = [];
  const check = (path: Path, run: () => unknown): void => {
    try {
      run();
    } catch (error) {
      problems.push({ kind: 'error', path: ['resource', ...path], message: messageOf(error) });
    }
  };

  const action = resourceActionOf(resource);
  const { mergeStrategy, manifest, flags = [] } = resource;
  if (isFinal(resource.action ?? '')) check(['action'], () => checkChoice(resource.action, resourceActions));
  if (mergeStrategy && isFinal(mergeStrategy))
    check(['mergeStrategy'], () => checkChoice(mergeStrategy, mergeStrategies));
  check([], () => checkSource(resource, action));
  if (manifest && isFinal(manifest)) check(['manifest'], () => readManifests(manifest));

  if (action && flags.every(isFinal)) {
    check(['flags'], () => checkTarget(resource, action));
  } else {
    for (const [index, word] of flags.entries()) {
      const [name = ''] = word.split('=');
      if (/^--?[a-z]/i.test(name) && isFinal(name)) check(['flags', index], () => recognizeFlag(word, action));
    }
  }

  for (const field of ['successCondition', 'failureCondition'] as const) {
    const condition = resource[field];
    if (condition && isFinal(condition)) check([field], () => parseLabelSelector(condition));
  }
  if (action === 'delete') check([], () => checkNothingIsRead(template));
  for (const field of ['initContainers', 'sidecars'] as const) {
    const message = `a resource step has no pod of its own, so it cannot have ${field}. ${kubectlHint}`;
    if (template[field]?.length) problems.push({ kind: 'unsupported', path: [field], message });
  }
  return problems;
}

function checkChoice(value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) throw new Error(`must be one of: ${choices.join(', ')}`);
}

function checkSource({ manifest, manifestFrom, flags }: ResourceTemplate, action: ResourceAction | undefined): void {
  if (manifest && manifestFrom) throw new Error('give manifest or manifestFrom, not both');
  if (manifest || manifestFrom || !action) return;
  if (action !== 'get' && action !== 'delete') throw new Error('either manifest or manifestFrom must be specified');
  if (!flags?.length) throw new Error(`say what to ${action}: give a manifest, or a type and a name in flags`);
}

function checkTarget(resource: ResourceTemplate, action: ResourceAction): void {
  const named = parseResourceFlags(action, resource.flags).targets.length > 0;
  const hasManifest = Boolean(resource.manifest || resource.manifestFrom);
  if (action === 'patch' && resource.mergeStrategy === 'json' && !named) {
    throw new Error('a JSON patch does not name its object, so give its type and name in flags');
  }
  if (action !== 'get' && action !== 'delete') return;
  if (named && hasManifest) throw new Error('name the object in the manifest or in flags, not in both');
  if (!named && !hasManifest && resource.flags?.length) throw new Error(`say what to ${action}, such as "configmap"`);
}

function checkNothingIsRead({ resource, outputs }: Template): void {
  const readsObject = outputs?.parameters?.some(({ valueFrom }) => valueFrom?.jsonPath ?? valueFrom?.jqFilter);
  if (resource?.successCondition || resource?.failureCondition || readsObject) {
    throw new Error('delete leaves no object to read, so it can have no successCondition, failureCondition or outputs');
  }
}
