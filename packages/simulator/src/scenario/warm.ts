import { annotations } from '@tiphys/core';
import type { Random } from '../random.ts';
import { callAnnotation, type Plan } from './plan.ts';

/** Has the workflow's plain steps run in workers. That may not change which steps run, or how they end. */
export function addWarmSteps(random: Random, { workflow, templates, scripts }: Plan): void {
  const { metadata } = workflow;
  const most = String(random.pick([1, 1, 2, 8]));
  metadata.annotations = { ...metadata.annotations, [annotations.warm]: 'true', [annotations.warmWorkers]: most };
  for (const [name, template] of templates) {
    const { [callAnnotation]: call = '', ...others } = template.metadata?.annotations ?? {};
    if (!template.container || template.daemon) continue;
    if (random.chance(0.15)) {
      template.metadata = { annotations: { ...template.metadata?.annotations, [annotations.warm]: 'false' } };
      continue;
    }
    // An annotation is part of a worker's shape.
    template.metadata = { annotations: others };
    template.container = { ...template.container, args: [call] };
    // Only a worker of short steps is given several at once.
    const script = scripts.get(name);
    if (script && script.durationMs < Infinity && random.chance(0.5)) script.durationMs = random.pick([1, 40]);
  }
}
