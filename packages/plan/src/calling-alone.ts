import type { Template, WorkflowSpec } from '@tiphys/core';

type Step = NonNullable<Template['steps']>[number][number];

const caller = 'tiphys-alone';

/** A spec that runs one step, with no hooks. As the entry point, its template would take the workflow's parameters for inputs. */
export function callingAlone(spec: WorkflowSpec, step: Step): WorkflowSpec {
  const { workflowTemplateRef: _ref, onExit: _onExit, hooks: _hooks, templates = [], ...rest } = spec;
  const calling: Template = {
    name: caller,
    steps: [[step]],
    ...((rest.retryStrategy ?? rest.templateDefaults?.retryStrategy) && { retryStrategy: { limit: 0 } }),
  };
  return { ...rest, entrypoint: caller, templates: [...templates, calling] };
}
