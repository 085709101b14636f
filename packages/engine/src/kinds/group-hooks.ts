import { isFinished, type LifecycleHook, type NodePhase, type NodeStatus } from '@tiphys/core';
import { layered, variablesOf, type Variables } from '@tiphys/expr';
import type { Process } from '../runtime/scheduler.ts';
import { hooksOf, variablesOfMember, type Member } from './member.ts';

type NamedHook = [key: string, hook: LifecycleHook];

const itemVariable = /(?<![\w.-])item(?![\w-])/;

/** As in Argo, a looped task's hooks watch the loop as a whole. Its exit handler, and a hook that needs the item, cannot. */
function watchesGroup([key, hook]: NamedHook): boolean {
  return key !== 'exit' && !itemVariable.test(JSON.stringify(hook));
}

function keepingHooks(task: Member, keeps: (hook: NamedHook) => boolean): Member {
  const { hooks } = task.step;
  return hooks
    ? { ...task, step: { ...task.step, hooks: Object.fromEntries(Object.entries(hooks).filter(keeps)) } }
    : task;
}

export function withoutGroupHooks(task: Member): Member {
  return keepingHooks(task, (hook) => !watchesGroup(hook));
}

/** Runs the hooks that watch a task's group, until it and they have ended. */
export function* runGroupHooks(task: Member, group: NodeStatus): Process {
  const hooks = hooksOf(keepingHooks(task, watchesGroup));
  const seenAs = (phase: NodePhase = 'Running'): Variables =>
    layered(variablesOf({ [`tasks.${task.step.name}.status`]: phase }), variablesOfMember(task));

  hooks.poll(group, seenAs('Running'));
  while (!isFinished(group.phase)) yield [task.boundary.work.run.nodes.changed(task.name)];
  hooks.poll(group, seenAs(group.phase), true);
  yield* hooks.finished();
}
