import { exitHandlerName, type LifecycleHook, type NodeStatus, type WorkflowSpec } from '@tiphys/core';
import { evaluateCondition, substitute, substituteDeep, type Variables } from '@tiphys/expr';
import { join, type Fiber, type Order, type Process } from '../runtime/scheduler.ts';
import { evaluateArguments } from '../scope/inputs.ts';
import { type Caller, type Context, siteFields, type CallSite } from './contract.ts';
import { failureOf } from './failure.ts';

/** The workflow or the step that has hooks. */
export interface HookOwner extends Pick<WorkflowSpec, 'hooks' | 'onExit'> {
  name: string;
  boundary?: Caller;
  order: Order;
  inExitHandler: boolean;
}

/** Starts each hook of one owner once, when its expression first holds, and the exit handler when asked. */
export class Hooks {
  readonly #run: Context;
  readonly #owner: HookOwner;
  readonly #waiting: Map<string, LifecycleHook>;
  readonly #started: Fiber[] = [];

  constructor(run: Context, owner: HookOwner) {
    this.#run = run;
    this.#owner = owner;
    this.#waiting = new Map(Object.entries(owner.hooks ?? {}).filter(([key]) => key !== 'exit'));
  }

  /** Looks at the hooks that have not fired. Until `final`, an expression that cannot be evaluated yet just waits. */
  poll(node: NodeStatus, variables: Variables, final = false): void {
    const mayStart = this.#run.guard(this.#owner.inExitHandler).interruption === undefined;
    for (const [key, hook] of this.#waiting) {
      const site = this.#site(`${this.#owner.name}.hooks.${key}`, [node], hook, variables);
      if (this.#run.nodes.find(site.name) || (mayStart && this.#isDue(site, hook, variables, final))) {
        this.#waiting.delete(key);
        this.#started.push(this.#run.scheduler.spawn(this.#call(site, variables)));
      }
    }
  }

  finished(): Process {
    return join(this.#started);
  }

  /** Runs the exit handler if there is one, and gives its node. */
  *exit(parents: NodeStatus[], variables: Variables): Process<NodeStatus | undefined> {
    const { name, hooks, onExit } = this.#owner;
    const hook = hooks?.exit ?? (onExit ? { template: onExit } : undefined);
    if (!hook) return undefined;
    const site = { ...this.#site(exitHandlerName(name), parents, hook, variables), onExit: true };
    const mayStart = this.#run.loaded.shutdown !== 'Terminate';
    if (this.#run.nodes.find(site.name) || (mayStart && this.#isDue(site, hook, variables, true))) {
      yield* this.#call(site, variables);
    }
    return this.#run.nodes.find(site.name);
  }

  #isDue(site: CallSite, { expression }: LifecycleHook, variables: Variables, final: boolean): boolean {
    try {
      const env = this.#run.environment(variables, `${site.name}/expression`);
      return !expression || evaluateCondition(substitute(expression, env), env);
    } catch (error) {
      const failure = failureOf(error);
      if (final) this.#fail(site, failure.message);
      return false;
    }
  }

  *#call(site: CallSite, variables: Variables): Process {
    try {
      const env = this.#run.environment(variables, `${site.name}/template`);
      site.target = substituteDeep(site.target, env);
      env.unknowns?.insist(site.target);
    } catch (error) {
      return this.#fail(site, failureOf(error).message);
    }
    yield* this.#run.call(site);
  }

  #fail(site: CallSite, message: string | undefined): void {
    const { nodes } = this.#run;
    const fields = { ...siteFields(this.#run, site), type: 'Skipped', phase: 'Pending' } as const;
    const node = nodes.find(site.name) ?? nodes.add({ ...site, boundary: site.boundary?.node }, fields);
    nodes.finish(node, { phase: 'Error', message });
  }

  #site(name: string, parents: NodeStatus[], hook: LifecycleHook, variables: Variables): CallSite {
    const { globals, spec } = this.#run;
    const { boundary, order, inExitHandler } = this.#owner;
    // Like the entry point, a hook gets the workflow's arguments unless it is given others.
    const inherits = !hook.arguments?.parameters && !hook.arguments?.artifacts;
    return {
      name,
      parents,
      boundary,
      target: { template: hook.template, templateRef: hook.templateRef },
      arguments: (extend = (own) => own) =>
        inherits
          ? { ...spec.arguments, parameters: globals.parametersFor(extend(globals)) }
          : evaluateArguments(hook.arguments, this.#run.environment(extend(variables), `${name}/arguments`)),
      variables: globals,
      order: [...order, 1],
      hooked: true,
      onExit: inExitHandler,
    };
  }
}
