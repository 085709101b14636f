import { own } from './json.ts';
import { limits } from './limits.ts';
import { didYouMean } from './problems.ts';
import { parseFieldSelector, parseLabelSelector } from './selectors.ts';

export const resourceActions = ['get', 'create', 'apply', 'delete', 'replace', 'patch'] as const;
export type ResourceAction = (typeof resourceActions)[number];

export const kubectlHint = 'Run kubectl in a container step instead.';

/** What the `flags` of a resource template ask for. */
export interface ResourceFlags {
  /** From `TYPE [NAME...]` or `TYPE/NAME...`. */
  targets: { type: string; name?: string }[];
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
  all?: boolean;
  validation?: 'Strict' | 'Warn' | 'Ignore';
  ignoreNotFound?: boolean;
  wait?: boolean;
  cascade?: 'Background' | 'Foreground' | 'Orphan';
  force?: boolean;
  gracePeriodSeconds?: number;
  serverSide?: boolean;
  subresource?: string;
}

export class FlagError extends Error {
  override readonly name = 'FlagError';
}

interface Flag {
  actions: readonly ResourceAction[];
  /** The value of the flag when it stands alone. A flag without one takes the next word. */
  bare?: string;
  read(value: string, name: string): Partial<ResourceFlags>;
}

function choose<T>(choices: Record<string, T>, value: string, name: string): T {
  const chosen = own(choices, value.toLowerCase());
  if (chosen === undefined)
    throw new FlagError(`${name} must be one of ${Object.keys(choices).join(', ')}, but is "${value}"`);
  return chosen;
}

function switchFor(key: keyof ResourceFlags, actions: readonly ResourceAction[]): Flag {
  const read: Flag['read'] = (value, name) => ({
    [key]: choose({ true: true, false: false, 1: true, 0: false }, value, name),
  });
  return { actions, bare: 'true', read };
}

function selectorFor(
  key: keyof ResourceFlags,
  parse: (text: string) => unknown[],
  actions: readonly ResourceAction[],
): Flag {
  // An empty selector, as from an empty parameter, must not come to mean "everything".
  return { actions, read: (value) => ({ [key]: parse(value).length > 0 ? value : undefined }) };
}

function readGracePeriod(value: string, name: string): Partial<ResourceFlags> {
  if (!/^-?\d{1,9}$/.test(value)) throw new FlagError(`${name} must be a whole number of seconds, but is "${value}"`);
  return { gracePeriodSeconds: Number(value) < 0 ? undefined : Number(value) };
}

const validations = { strict: 'Strict', warn: 'Warn', ignore: 'Ignore', true: 'Strict', false: 'Ignore' } as const;
const cascades = {
  background: 'Background',
  foreground: 'Foreground',
  orphan: 'Orphan',
  true: 'Background',
  false: 'Orphan',
} as const;
/** With `--force`, apply and replace delete the object and create it again. */
const deleting = ['delete', 'apply', 'replace'] as const;

const flags: Record<string, Flag> = {
  '--namespace': { actions: resourceActions, read: (value) => ({ namespace: value || undefined }) },
  '--selector': selectorFor('labelSelector', parseLabelSelector, ['get', 'delete', 'create', 'apply']),
  '--field-selector': selectorFor('fieldSelector', parseFieldSelector, ['get', 'delete']),
  '--all': switchFor('all', ['delete']),
  '--validate': {
    actions: ['create', 'apply', 'replace'],
    bare: 'strict',
    read: (value, name) => ({ validation: choose(validations, value, name) }),
  },
  '--ignore-not-found': switchFor('ignoreNotFound', ['get', 'delete']),
  '--wait': switchFor('wait', deleting),
  '--cascade': {
    actions: deleting,
    bare: 'background',
    read: (value, name) => ({ cascade: choose(cascades, value, name) }),
  },
  '--force': switchFor('force', deleting),
  '--grace-period': { actions: deleting, read: readGracePeriod },
  '--server-side': switchFor('serverSide', ['apply']),
  '--subresource': {
    actions: ['get', 'patch', 'replace', 'apply'],
    read: (value) => ({ subresource: value || undefined }),
  },
};
const shortFlags: Record<string, string> = { '-n': '--namespace', '-l': '--selector' };

/** Splits `--name=value`, `-n=value` or `-nvalue`, and refuses a flag that the action does not have. */
export function recognizeFlag(
  word: string,
  action: ResourceAction | undefined,
): { name: string; flag: Flag; value?: string } {
  const end = word.startsWith('--') ? word.search(/=|$/) : 2;
  const name = word.slice(0, end);
  const flag = own(flags, own(shortFlags, name) ?? name);
  if (!flag && /\s/.test(name))
    throw new FlagError(`"${word}" must be split: each word is an item of its own in flags`);
  if (!flag)
    throw new FlagError(`the flag ${name} is not supported.${didYouMean(name, Object.keys(flags))} ${kubectlHint}`);
  if (action && !flag.actions.includes(action))
    throw new FlagError(`the flag ${name} is not supported with ${action}. ${kubectlHint}`);
  return { name, flag, value: end < word.length ? word.slice(end).replace(/^=/, '') : undefined };
}

/** Reads kubectl's arguments after the action. Throws `FlagError` or `SelectorError`. */
export function parseResourceFlags(action: ResourceAction, words: readonly string[] = []): ResourceFlags {
  const given: Partial<ResourceFlags> = {};
  const positional: string[] = [];
  const rest = words.values();
  for (const word of rest) {
    if (!word.startsWith('-')) {
      if (word !== '') positional.push(word);
      continue;
    }
    const { name, flag, value = flag.bare ?? rest.next().value } = recognizeFlag(word, action);
    if (value === undefined) throw new FlagError(`the flag ${name} needs a value`);
    Object.assign(given, flag.read(value, name));
  }
  const parsed = { ...given, targets: readTargets(positional) };
  checkCombination(action, parsed);
  return parsed;
}

function readTargets(words: readonly string[]): ResourceFlags['targets'] {
  const spaced = words.find((word) => /\s/.test(word));
  if (spaced) throw new FlagError(`"${spaced}" must be split: each word is an item of its own in flags`);
  const [types, ...names] = words;
  if (types === undefined) return [];
  if (words.some((word) => word.includes('/'))) return words.map(readTypeAndName);
  if (types.split(',').length * names.length > limits.resourceTargets)
    throw new FlagError(`the flags name more than ${limits.resourceTargets} objects. Use a selector.`);
  return types.split(',').flatMap((type) => (names.length > 0 ? names.map((name) => ({ type, name })) : [{ type }]));
}

function readTypeAndName(word: string): { type: string; name: string } {
  const [type, name, extra] = word.split('/');
  if (!type || !name || extra !== undefined)
    throw new FlagError(`"${word}" must be TYPE/NAME, like the words around it`);
  return { type, name };
}

function checkCombination(action: ResourceAction, given: ResourceFlags): void {
  const [first] = given.targets;
  const selects = Boolean(given.labelSelector ?? given.fieldSelector);
  if (first && action !== 'get' && action !== 'delete' && action !== 'patch') {
    throw new FlagError(
      `${action} takes its object from the manifest, so "${first.type}" has no meaning. ${kubectlHint}`,
    );
  }
  if (given.all && selects) throw new FlagError('give --all or a selector, not both');
  if (first?.name && (given.all || selects))
    throw new FlagError('give a name, a selector or --all, but only one of them');
  if (!first && (given.all || given.fieldSelector))
    throw new FlagError('--all and --field-selector need a type, such as "configmap"');
  if (first && !first.name && action === 'delete' && !given.all && !selects) {
    throw new FlagError(`say which ${first.type} to delete: give a name, a selector that is not empty, or --all`);
  }
  if (first && action === 'patch' && (!first.name || given.targets.length > 1))
    throw new FlagError('patch takes one type and one name');
  if (given.force && given.serverSide) throw new FlagError('--force cannot be used with --server-side');
  if (action === 'apply' && given.subresource && !given.serverSide)
    throw new FlagError('--subresource needs --server-side');
}
