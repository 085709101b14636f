import { argoKey, schemas, type Pod } from '@tiphys/core';
import { readUntrusted } from './facts.ts';

const { list, struct, text } = schemas;

export const locksAnnotation = argoKey('locks');

const holdingsSchema = list(struct({}, { holder: text, locks: list(text) }));

/** The locks that a step's pod runs under, each with the workflow or node that took it. */
export function locksOfPod({ metadata }: Pod): { holder: string; locks: string[] }[] {
  return readUntrusted(holdingsSchema, metadata.annotations?.[locksAnnotation]) ?? [];
}
