import { labels, parseDuration, parseTime, type Outputs } from '@tiphys/core';
import { substituteDeep } from '@tiphys/expr';
import type { Kind, Work } from '../rules/contract.ts';
import type { Outcome } from '../runtime/node-store.ts';
import type { Process } from '../runtime/scheduler.ts';
import { withoutSchemas } from '../scope/typed-values.ts';
import { StepError } from '../step-error.ts';
import { restWorkers } from '../warm/settings.ts';

/** Resuming changes the node from outside, so only a duration or a cutoff ends the wait here. */
export const suspend: Kind = {
  nodeType: () => 'Suspend',
  occupies: 'nothing',

  *perform({ run, node, template, env, guard }: Work): Process<Outcome> {
    // The node lists the outputs that are to be supplied, for clients to fill in.
    if (!node.outputs && template.outputs?.parameters)
      run.nodes.update(node, { outputs: substituteDeep(withoutSchemas(template.outputs), env) });
    const duration = substituteDeep(template.suspend?.duration, env);
    const end = duration ? (parseTime(node.startedAt) ?? run.now) + parseDuration(duration) : Infinity;
    // An earlier release, or Argo, stored this step without the label.
    const isLabelled = run.workflow.metadata.labels?.[labels.awaitingApproval] !== undefined;
    if (!duration && !isLabelled) run.journal.changed();
    // Somebody may be waiting to resume it.
    if (end > run.now) run.journal.hurry();
    if (end > run.now) restWorkers(run);
    yield* guard.sleepUntil(end);
    run.journal.decided('clockRead');
    return { phase: 'Succeeded', outputs: withSuppliedDefaults(node.outputs) };
  },
};

/** Gives each output that nobody supplied its default. Throws `StepError` for one that has none. */
export function withSuppliedDefaults(outputs: Outputs | undefined): Outputs | undefined {
  if (!outputs?.parameters) return outputs;
  const parameters = outputs.parameters.map(({ valueFrom, ...parameter }) => {
    const value = valueFrom?.supplied ? (valueFrom.default ?? parameter.default) : parameter.value;
    if (value !== undefined) return { ...parameter, value };
    throw new StepError(`raw output parameter '${parameter.name}' has not been set and does not have a default value`);
  });
  return { ...outputs, parameters };
}
