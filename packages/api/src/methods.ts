import type { Method } from './contract.ts';
import { methods } from './generated/tables.ts';
import type { Signatures } from './generated/types.ts';

export type MethodName = keyof typeof methods;
export type RequestOf<M extends MethodName> = Signatures[M]['request'];
export type ResponseOf<M extends MethodName> = Signatures[M]['response'];
export type StreamingMethod = {
  [M in MethodName]: (typeof methods)[M]['streams'] extends true ? M : never;
}[MethodName];

export const methodNames = Object.keys(methods) as MethodName[];

export function pathParameters({ path }: Method): string[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name = '']) => name);
}

/** Other requests come in the query string. */
export function hasBody({ verb }: Method): boolean {
  return verb === 'POST' || verb === 'PUT';
}
