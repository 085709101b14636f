import { isFinished, type NodeResult } from '@tiphys/core';
import { layered, variablesOf } from '@tiphys/expr';
import { plainText } from '../graph/node-state.ts';
import type { Context, Kind, Work } from '../rules/contract.ts';
import { Interrupted } from '../runtime/guard.ts';
import type { Outcome } from '../runtime/node-store.ts';
import { attemptOf } from '../runtime/run-number.ts';
import type { Process } from '../runtime/scheduler.ts';
import { sizeOf } from '../runtime/status-size.ts';
import { completeOutputs } from '../scope/outputs.ts';
import { prepareLeaf } from './leaf.ts';
import { pendingGuard } from './pending-timeout.ts';
import { beginStopping, stoppingOutcome } from './stopping.ts';

/** A TaskSet that cannot be written must not hold a stop up for ever. */
export const longestCancelMs = 30_000;

export const agentTask = (nodeType: Kind['nodeType']): Kind => ({ nodeType, occupies: 'pod', perform });

export const http = agentTask(() => 'HTTP');
export const plugin = agentTask(() => 'Plugin');

function* perform(work: Work): Process<Outcome> {
  const { run, node } = work;
  const attempt = attemptOf(run.repair.runOf(node.id), undefined);
  const currentResult = (): NodeResult | undefined => {
    const entry = run.tasks.get(node.id);
    return entry?.attempt === attempt ? entry.result : undefined;
  };
  // The workflow's UID is in it so that no value can hold it by chance.
  const podNamePlaceholder = `agent-of-${run.identity.uid}`;
  const env = { ...work.env, variables: layered(variablesOf({ 'pod.name': podNamePlaceholder }), work.env.variables) };
  if (!run.tasks.get(node.id)) yield* run.sendWindow.room(work.guard);
  const leaf = prepareLeaf(work, env);
  const release = run.sendWindow.take(sizeOf([leaf.template, leaf.spec]));

  let isAssigned = false;
  try {
    const decided = stoppingOutcome(node);
    if (decided) return yield* cancel(work, attempt, decided);
    if (!isFinished(currentResult()?.phase)) {
      const identity = { workflow: run.identity, nodeId: node.id, nodeName: node.name, attempt };
      const request = { ...leaf, ...identity, podNamePlaceholder, pluginKeys: pluginKeysOf(run) };
      yield* run.outbox.start('assignTask', { request }, work.guard);
      isAssigned = true;
    }
    for (;;) {
      const { phase = 'Pending', message, outputs, progress } = currentResult() ?? {};
      if (isFinished(phase)) {
        if (pendingGuard(work, leaf.template).isClose) run.journal.decided('endedNearCutoff');
        return {
          phase,
          message: plainText({ phase, message }),
          outputs: completeOutputs(leaf.template.outputs, outputs),
        };
      }
      if (currentResult())
        run.nodes.update(node, { phase, message: plainText({ phase, message }), progress: progress ?? node.progress });
      const guard = pendingGuard(work, leaf.template);
      guard.check();
      yield [run.tasks.changed(node.id), guard.deadline, guard.aborted];
    }
  } catch (error) {
    if (!(error instanceof Interrupted) || !(isAssigned || run.tasks.get(node.id))) throw error;
    return yield* cancel(work, attempt, { phase: 'Failed', message: error.message });
  } finally {
    release();
    run.cleanUp.task(node.id, node);
  }
}

/** An agent breaks a call off when its task leaves the TaskSet, and before it begins any that came later. */
function* cancel(work: Work, attempt: string, outcome: Outcome): Process<Outcome> {
  const { run, node } = work;
  yield* beginStopping(work, outcome);
  yield* run.outbox.ask('dropTask', { nodeId: node.id, attempt }, { persist: true });
  const giveUpAt = run.now + longestCancelMs;
  while (run.tasks.get(node.id)?.attempt === attempt && run.now < giveUpAt)
    yield [run.tasks.changed(node.id), giveUpAt];
  return outcome;
}

const pluginKeys = new WeakMap<object, string[]>();

function pluginKeysOf({ library, status, spec }: Context): string[] {
  const version = status.storedTemplates ?? spec;
  const keys = pluginKeys.get(version) ?? [
    ...new Set(library.all().flatMap((template) => Object.keys(template.plugin ?? {}))),
  ];
  pluginKeys.set(version, keys);
  return keys;
}
