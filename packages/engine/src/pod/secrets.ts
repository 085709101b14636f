// The kubelet puts secret parameters in: each is a variable from its Secret, and `$(NAME)` wherever it is used.
import { annotations, type Container, type KeySelector, type Pod } from '@tiphys/core';
import type { Draft } from './draft.ts';
import type { StepPodRequest } from './contract.ts';

type Variables = NonNullable<Container['env']>;

export function holdsMarker({ secrets = {} }: StepPodRequest, text: string): boolean {
  return Object.keys(secrets).some((marker) => text.includes(marker));
}

export function hasSecrets({ metadata }: Pod): boolean {
  return metadata.annotations?.[annotations.hasSecrets] !== undefined;
}

/** A container gets the secrets that it uses. The executor gets them all, to mask them. */
export function addSecrets({ spec }: Draft, secrets: Record<string, KeySelector>, executors: readonly string[]): void {
  const markers = new RegExp(`(${Object.keys(secrets).join('|')})`);
  for (const container of [...(spec.initContainers ?? []), ...spec.containers]) {
    const used = new Set(executors.includes(container.name) ? Object.keys(secrets) : []);
    const refer = (text: string): string =>
      text
        .split(markers)
        .map((piece, index, { length }) => {
          if (index % 2 === 0) return index + 1 < length ? closed(piece) : piece;
          used.add(piece);
          return `$(${piece})`;
        })
        .join('');
    if (used.size === 0) {
      container.command &&= container.command.map(refer);
      container.args &&= container.args.map(refer);
      container.env &&= container.env.map((each) => (each.value ? { ...each, value: refer(each.value) } : each));
    }
    const variables = Object.entries(secrets).flatMap(([name, secret]) =>
      used.has(name) ? variablesFor(name, secret) : [],
    );
    // A variable can refer only to those before it.
    if (variables.length > 0) container.env = [...variables, ...(container.env ?? [])];
  }
}

/** Escapes each `$` after the last `)`. As in `$(echo SECRET)`, it would swallow the reference that follows. */
function closed(text: string): string {
  const end = text.lastIndexOf(')') + 1;
  return text.slice(0, end) + text.slice(end).replaceAll(/\$\$?/g, () => '$$');
}

/** The kubelet skips an optional key that is missing, and would leave `$(NAME)` as it is. */
function variablesFor(name: string, secretKeyRef: KeySelector): Variables {
  return [...(secretKeyRef.optional ? [{ name, value: '' }] : []), { name, valueFrom: { secretKeyRef } }];
}
