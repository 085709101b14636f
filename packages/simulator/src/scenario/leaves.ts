import { type RetryStrategy, type Synchronization, type Template } from '@tiphys/core';
import type { Random } from '../random.ts';
import { callAnnotation, semaphores, type LockLevel, type Script } from './plan.ts';

/** How likely each feature is in one scenario. Most are off in any one, so that the others meet often. */
export type Mix = Record<
  | 'tasks'
  | 'failures'
  | 'retries'
  | 'timeouts'
  | 'locks'
  | 'memos'
  | 'daemons'
  | 'suspends'
  | 'containerSets'
  | 'loops'
  | 'conditions'
  | 'parameters'
  | 'hooks'
  | 'limits'
  | 'failFast',
  number
>;

export interface Callee {
  template: Template;
  /** The variable, below `outputs`, that holds the one digit that it gives. */
  output?: 'parameters.out' | 'result';
}

export interface Leaf extends Callee {
  script?: Script;
}

export const input = '{{inputs.parameters.in}}';
export const inputs = { parameters: [{ name: 'in', default: '0' }] };
export const pluginName = 'scripted';

const container = { image: 'step', command: ['run'] };

export function locksOf(random: Random, level: LockLevel): Synchronization {
  const mutexes = [{ name: level }];
  const counted = [{ configMapKeyRef: { name: semaphores.configMap, key: level } }];
  return random.pick<Synchronization>([
    { mutexes },
    { mutexes },
    { semaphores: counted },
    { mutexes, semaphores: counted },
  ]);
}

export function retryStrategyOf(random: Random): RetryStrategy {
  const backoff = random.maybe(0.5, () => ({ duration: `${random.between(1, 3)}s`, factor: random.between(1, 2) }));
  return { limit: random.between(1, 2), retryPolicy: random.pick(['Always', 'OnFailure']), backoff };
}

/** A template that calls no other. A hook must end by itself, so it is neither a daemon nor suspended. */
export function generateLeaf(random: Random, mix: Mix, name: string, isHook: boolean): Leaf {
  const call = `${name} ${input} {{node.name}}`;
  const script: Script = {
    fails: 'never',
    durationMs: random.pick([1, 40, 300, 1500]),
    usesTaskResult: random.chance(0.3),
  };
  const metadata = { annotations: { [callAnnotation]: call } };

  if (!isHook && random.chance(mix.suspends)) {
    return { template: { name, inputs, suspend: { duration: random.pick([undefined, '2s']) } } };
  }
  if (!isHook && random.chance(mix.daemons)) {
    return {
      template: { name, inputs, metadata, container, daemon: true },
      script: { ...script, durationMs: Infinity },
    };
  }

  const { template: body, output } = random.chance(mix.tasks) ? agentTask(random, call) : podStep(random, mix);
  const template: Template = { name, inputs, metadata, ...body };
  template.synchronization = random.maybe(mix.locks, () => locksOf(random, 'step'));
  if (output && random.chance(mix.memos)) {
    // A hit must give what a run would, so a memoized step cannot fail.
    template.memoize = { key: `{{workflow.name}}-${name}-${input}`, cache: { configMap: { name: 'memos' } } };
    return { template, output, script };
  }

  template.retryStrategy = random.maybe(mix.retries, () => retryStrategyOf(random));
  if (random.chance(mix.timeouts)) {
    template.timeout = `${random.between(1, 4)}s`;
    script.durationMs = Infinity;
  } else if (template.retryStrategy && random.chance(0.5)) {
    script.fails = 'at the first attempt';
  } else if (random.chance(mix.failures)) {
    script.fails = random.pick([
      'in the first run',
      'in the first run',
      'in the first run',
      'always',
      'on an odd output',
    ]);
  }
  return { template, output, script };
}

function podStep(random: Random, mix: Mix): Callee {
  if (random.chance(mix.containerSets)) {
    const containers = [
      { name: 'first', ...container },
      { name: 'main', ...container, dependencies: ['first'] },
    ];
    return { template: { containerSet: { containers } } };
  }
  if (random.chance(0.5)) return { template: { container } };
  const outputs = { parameters: [{ name: 'out', valueFrom: { path: '/out' } }] };
  return { template: { container, outputs }, output: 'parameters.out' };
}

function agentTask(random: Random, call: string): Callee {
  const job = {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { generateName: 'job-', annotations: { [callAnnotation]: call } },
  };
  const resource = {
    action: 'create',
    setOwnerReference: true,
    manifest: JSON.stringify(job),
    successCondition: 'status.succeeded > 0',
    failureCondition: 'status.failed > 0',
  };
  return random.pick<Callee>([
    { template: { http: { url: 'http://service.invalid', body: call } }, output: 'result' },
    { template: { plugin: { [pluginName]: { call } } } },
    { template: { resource } },
  ]);
}
