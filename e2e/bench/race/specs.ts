import { apiVersion, labels, type Template, type WorkflowSpec } from '@tiphys/core';
import { standInScheduler } from './stand-in.ts';

export const container = { image: 'busybox', imagePullPolicy: 'IfNotPresent', command: ['true'] };
export const realStep = { container };
export const standInStep = { container, schedulerName: standInScheduler };

type Body = Omit<Template, 'name'>;

function specOf(main: Body, step?: Body): WorkflowSpec {
  return { entrypoint: 'main', templates: [{ name: 'main', ...main }, ...(step ? [{ name: 'step', ...step }] : [])] };
}

export function single(step: Body): WorkflowSpec {
  return specOf(step);
}

export function chain(length: number, step: Body): WorkflowSpec {
  return specOf({ steps: Array.from({ length }, (_, index) => [{ name: `step-${index}`, template: 'step' }]) }, step);
}

/** Each step adds one to the number that the step before it gave. */
export function countingChain(length: number): WorkflowSpec {
  const output = (index: number): string => (index < 0 ? '0' : `{{steps.step-${index}.outputs.parameters.count}}`);
  const steps = Array.from({ length }, (_, index) => [
    {
      name: `step-${index}`,
      template: 'step',
      arguments: { parameters: [{ name: 'count', value: output(index - 1) }] },
    },
  ]);
  return specOf(
    { steps },
    {
      inputs: { parameters: [{ name: 'count' }] },
      container: { ...container, command: ['sh', '-c', 'expr {{inputs.parameters.count}} + 1 >/tmp/count'] },
      outputs: { parameters: [{ name: 'count', valueFrom: { path: '/tmp/count' } }] },
    },
  );
}

export function fanOut(count: number, step: Body): WorkflowSpec {
  return specOf({ steps: [[{ name: 'step', template: 'step', withSequence: { count } }]] }, step);
}

/** Each layer is a loop of up to 100 steps that waits for the layer above. Written out, 10,000 would not fit in etcd. */
export function layers(count: number, step: Body): WorkflowSpec {
  const width = 100;
  const tasks = Array.from({ length: Math.ceil(count / width) }, (_, index) => ({
    name: `layer-${index}`,
    template: 'step',
    depends: index > 0 ? `layer-${index - 1}` : undefined,
    withSequence: { count: Math.min(width, count - index * width) },
  }));
  return specOf({ dag: { tasks } }, step);
}

/** A step that creates a workflow of one real pod in the batch `child`, and waits for it. */
export function childStep(instanceID: string): Body {
  const metadata = { generateName: 'child-', labels: { [labels.instanceId]: instanceID, batch: 'child' } };
  return {
    resource: {
      action: 'create',
      manifest: JSON.stringify({ apiVersion, kind: 'Workflow', metadata, spec: single(realStep) }),
      successCondition: 'status.phase == Succeeded',
      failureCondition: 'status.phase in (Failed, Error)',
    },
  };
}
