import type { Workflow } from '@tiphys/core';
import { nodeOf } from '../support/nodes.ts';

export const busybox = { image: 'busybox', imagePullPolicy: 'IfNotPresent' };

/** A container that runs a shell script. */
export const sh = (script: string, more: object = {}) => ({ ...busybox, command: ['sh', '-ec', script], ...more });

/**
 * With a request, a pod does not share its CPU with the other suites' pods, which can starve its executor for a whole
 * grace period. It is for memory because some of Argo's examples ask for all of a small machine's CPUs.
 */
const burstable = { resources: { requests: { memory: '8Mi' } } };

/** Runs until it is told to stop, and then exits 0 as if nothing had happened. Its shell would report the end of `sleep`. */
export const untilStopped = (onTerm = 'true') =>
  sh(
    `trap '${onTerm}; exit 0' TERM; touch /tmp/ready; echo started; while :; do sleep 0.2; done 2>/dev/null`,
    burstable,
  );

export const fromFile = (name: string, path: string, more: object = {}) => ({ name, valueFrom: { path, ...more } });

/** A workflow of one template. Its node is `WF`. */
export const single = (template: object, spec: object = {}) => ({
  spec: { entrypoint: 'main', templates: [{ name: 'main', ...template }], ...spec },
});

/** A workflow that runs the templates one after another, each in a step of its name and with its `arguments`. */
export function sequence(steps: Record<string, Record<string, unknown>>, spec: object = {}) {
  const all = Object.entries(steps).map(([name, { arguments: given, ...template }]) => ({
    step: [{ name, template: name, arguments: given }],
    template: { name, ...template },
  }));
  const main = { name: 'main', steps: all.map(({ step }) => step) };
  return { spec: { entrypoint: 'main', templates: [main, ...all.map(({ template }) => template)], ...spec } };
}

/** The part of a template that takes artifacts from earlier steps, given as `step.artifact`. */
export function receiving(...artifacts: { from: string; path: string; subPath?: string; [more: string]: unknown }[]) {
  const named = artifacts.map((artifact, index) => ({ name: `input-${index}`, ...artifact }));
  const tag = (from: string) => `{{steps.${from.replace('.', '.outputs.artifacts.')}}}`;
  return {
    arguments: { artifacts: named.map(({ name, from, subPath }) => ({ name, from: tag(from), subPath })) },
    inputs: { artifacts: named.map(({ from: _from, subPath: _subPath, ...input }) => input) },
  };
}

export function endOf(workflow: Workflow, node = 'WF'): string {
  const { phase, message } = nodeOf(workflow, node);
  return message ? `${phase}: ${message}` : `${phase}`;
}
