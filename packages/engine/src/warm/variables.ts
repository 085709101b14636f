// A step's variables are split in two. Those that the kubelet must look up belong to the worker, and the rest to the job.
import type { Container } from '@tiphys/core';
import { literal } from '../pod/draft.ts';

type Variables = NonNullable<Container['env']>;

/** The kubelet gives every container these, for the Services of its namespace. */
const ofService = /^[A-Z0-9_]+_(SERVICE_HOST|SERVICE_PORT|PORT)(_[A-Z0-9_]+)?$/;

export interface SplitVariables {
  ofWorker: Variables;
  /** `NAME=VALUE`. In these and in `command`, all is escaped but the references to the worker's variables. */
  ofJob: string[];
  command: string[];
}

/** Expands `$(NAME)` as the kubelet would, which knows nothing of the image's own variables. */
export function splitVariables({ env = [], envFrom = [], command = [], args = [] }: Container): SplitVariables {
  const lookedUp = new Set(env.flatMap(({ name, valueFrom }) => (valueFrom ? name : [])));
  const known = new Map<string, string>();
  const mayBeSet = (name: string): boolean =>
    ofService.test(name) || (/^[\w.-]+$/.test(name) && envFrom.some(({ prefix = '' }) => name.startsWith(prefix)));
  const expand = (text: string): string =>
    text.replaceAll(/\$\$|\$\(([^)]*)\)|\$/g, (match, name: string | undefined) => {
      if (name === undefined) return '$$';
      return known.get(name) ?? (mayBeSet(name) ? match : literal(match));
    });

  const ofWorker: Variables = [];
  const ofJob = new Map<string, string>();
  for (const variable of env) {
    const { name, value = '', valueFrom } = variable;
    const expanded = expand(value);
    if (lookedUp.has(name)) ofWorker.push(valueFrom ? variable : { name, value: expanded });
    else ofJob.set(name, `${literal(name)}=${expanded}`);
    known.set(name, lookedUp.has(name) ? `$(${name})` : expanded);
  }
  return { ofWorker, ofJob: [...ofJob.values()], command: [...command, ...args].map(expand) };
}
