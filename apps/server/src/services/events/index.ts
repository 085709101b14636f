import { messageOf, type WorkflowEventBinding } from '@tiphys/core';
import { isTransient, resources } from '@tiphys/kube';
import pMap from 'p-map';
import { may } from '../../auth/access.ts';
import { secretHeaders } from '../../auth/webhooks.ts';
import { ApiError, required } from '../../errors.ts';
import type { Call, Operations } from '../../operation.ts';
import { listObjects, placed } from '../objects.ts';
import { startWorkflow } from '../workflows/create.ts';
import { workflowFor, type IncomingEvent } from './binding.ts';

const bindings = resources.workflowEventBindings;

export const eventService: Operations = {
  ListWorkflowEventBindings: {
    access: ({ namespace }) => may('list', bindings, { namespace }),
    run: (request, call) => listObjects(bindings, request, call),
  },

  ReceiveEvent: {
    access: ({ namespace }) => may('create', resources.workflows, { namespace }),
    async run({ namespace, discriminator = '', payload }, call) {
      const shown = Object.entries(call.headers).filter(([name]) => name.startsWith('x-') && !secretHeaders.has(name));
      const metadata = Object.fromEntries(shown.map(([name, values]) => [name, [values ?? []].flat().map(String)]));
      const event = { namespace: required('namespace', namespace), discriminator, metadata, payload };
      const { items } = await listObjects(bindings, event, call);
      const faults = await pMap(items, (binding) => dispatch(binding, event, call), { concurrency: 4 });
      // A fault of the cluster goes first, since it tells the sender to deliver the event again.
      const fault = faults.find(isTransient) ?? faults.find((error) => error !== undefined);
      if (fault) throw fault;
      return {};
    },
  },
};

/** Gives the fault to tell the sender of. A binding's own is reported on it too, and harms no other binding. */
async function dispatch(binding: WorkflowEventBinding, event: IncomingEvent, call: Call): Promise<Error | undefined> {
  try {
    const workflow = workflowFor(binding, event);
    if (workflow) await startWorkflow(placed(resources.workflows, workflow, event.namespace), {}, call);
  } catch (error) {
    if (isTransient(error)) return error as Error;
    await call.installation.warnOn(bindings, binding, 'WorkflowEventBindingError', messageOf(error));
    // The sender may be a stranger, so the cause stays in the cluster.
    const remedy = 'Its Events say why. The other bindings have had the event.';
    return new ApiError(
      'Internal',
      `failed to dispatch event: the binding "${binding.metadata.name}" failed. ${remedy}`,
    );
  }
  return undefined;
}
