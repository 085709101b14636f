import { kindOf, templateKinds, type Template, type TemplateKind } from '@tiphys/core';
import type { Kind } from '../rules/call-site.ts';
import { StepError } from '../step-error.ts';
import { dag } from './dag.ts';
import { pod } from './pod.ts';
import { resource } from './resource.ts';
import { steps } from './steps.ts';
import { suspend } from './suspend.ts';
import { http, plugin } from './task.ts';

const kinds = {
  container: pod,
  script: pod,
  containerSet: pod,
  data: pod,
  resource,
  http,
  plugin,
  suspend,
  steps,
  dag,
} satisfies Record<TemplateKind, Kind>;

export function kindFor(template: Template): Kind {
  const kind = kindOf(template);
  if (!kind) throw new StepError(`template "${template.name}" has none of ${templateKinds.join(', ')}`);
  return kinds[kind];
}
