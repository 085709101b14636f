import type { Arguments, StepPath, Template, WorkflowSpec } from '@tiphys/core';
import type { Surroundings } from '@tiphys/plan';
import { scopeOf, applyTemplateDefaults, type Target } from '@tiphys/spec';

/** A place where a workflow's text calls a template. */
export interface Call {
  path: StepPath;
  /** As the workflow's own templates would name it. */
  target: Target;
  arguments?: Arguments;
  /** Unknown where a tag names it. */
  template: Template | undefined;
}

type Site = Target & { arguments?: Arguments };
type Holder = NonNullable<WorkflowSpec['workflowTemplateRef']>;

export interface Walk {
  /** Whether to leave out the calls inside this one. */
  skips?: (call: Call) => boolean;
  /** A template is entered again only if this many names at the end of its path are new. */
  depth?: number;
}

/** The calls on every branch, outermost first. */
export function callsIn(spec: WorkflowSpec, surroundings: Surroundings, { skips, depth = 0 }: Walk = {}): Call[] {
  const calls: Call[] = [];
  const entered = new Set<string>();
  const under = (path: StepPath, ...names: string[]): StepPath => [
    ...path,
    ...names.map((name) => ({ name, marks: [] })),
  ];
  const hooksOf = (
    { hooks = {}, onExit }: Pick<WorkflowSpec, 'hooks' | 'onExit'>,
    path: StepPath,
  ): [StepPath, Site][] => [
    ...(onExit ? [[under(path, 'onExit'), { template: onExit }] as [StepPath, Site]] : []),
    ...Object.entries(hooks).map(([key, hook]): [StepPath, Site] => [
      key === 'exit' ? under(path, 'onExit') : under(path, 'hooks', key),
      hook,
    ]),
  ];
  const root = under([], spec.entrypoint ?? '');
  const pending: [StepPath, Site, Holder?][] = [[root, { template: spec.entrypoint }], ...hooksOf(spec, root)];
  for (const [path, site, outer] of pending) {
    const holder = site.templateRef ?? outer;
    const name = site.templateRef?.template ?? site.template;
    const owner = holder
      ? surroundings.getTemplate({ name: holder.name ?? '', clusterScope: holder.clusterScope ?? false })?.spec
      : spec;
    const written = site.inline ?? owner?.templates?.find((each) => each.name === name);
    const target = site.inline
      ? { inline: site.inline }
      : holder
        ? { templateRef: { ...holder, template: name } }
        : { template: name };
    const call = {
      path,
      target,
      arguments: site.arguments,
      template: written && applyTemplateDefaults(written, spec.templateDefaults),
    };
    calls.push(call);
    const key = JSON.stringify([holder && scopeOf(holder), name ?? path, depth > 0 && path.slice(-depth)]);
    if (!written || skips?.(call) || entered.has(key)) continue;
    entered.add(key);
    for (const step of written.steps?.flat() ?? written.dag?.tasks ?? []) {
      const own = under(path, step.name);
      for (const [inner, each] of [[own, step] as const, ...hooksOf(step, own)]) pending.push([inner, each, holder]);
    }
  }
  return calls;
}

/** As `tiphys plan` writes it. */
export function nameOf({ path }: Pick<Call, 'path'>): string {
  return path
    .slice(path.length > 1 ? 1 : 0)
    .map(({ name }) => name)
    .join('.');
}
