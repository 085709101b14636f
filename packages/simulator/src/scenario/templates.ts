import type { DagTask, Template, WorkflowStep } from '@tiphys/core';
import type { Random } from '../random.ts';
import { generateLeaf, input, inputs, locksOf, retryStrategyOf, type Callee, type Mix } from './leaves.ts';
import { firstItems, type Plan } from './plan.ts';

const mode = '{{workflow.parameters.mode}}';

type Root = 'steps' | 'tasks';

interface Member {
  step: WorkflowStep;
  /** The tag that reads its output, if it has just one. */
  output: string | undefined;
}

interface Place {
  /** How many more levels of steps or DAGs may lie below. */
  depth: number;
  isUnderLock: boolean;
}

/** Generates the templates of one workflow. */
export class Templates implements Pick<Plan, 'templates' | 'scripts' | 'steps' | 'dependsOnTiming'> {
  readonly templates: Plan['templates'] = new Map();
  readonly scripts: Plan['scripts'] = new Map();
  readonly steps: Plan['steps'] = new Map();
  dependsOnTiming = false;
  readonly #random: Random;
  readonly #mix: Mix;
  #names = 0;

  constructor(random: Random, mix: Mix) {
    this.#random = random;
    this.#mix = mix;
  }

  hook(): string {
    return this.#leaf(true).template.name ?? '';
  }

  /** A template with this many steps or tasks of its own. */
  holder(size: number, { depth, isUnderLock }: Place): Callee {
    const random = this.#random;
    const mix = this.#mix;
    const synchronization = random.maybe(isUnderLock ? 0 : mix.locks / 2, () => locksOf(random, 'template'));
    const template: Template = {
      name: `t${++this.#names}`,
      inputs: { parameters: [...inputs.parameters, { name: 'items', default: firstItems }] },
      synchronization,
      parallelism: random.maybe(mix.limits, () => random.between(1, 2)),
      ...random.maybe(mix.failFast, () =>
        random.pick<Template>([
          { failFast: true },
          { failFast: true },
          { failureStrategy: { terminateRunningPods: true } },
          { failureStrategy: { terminateRunningPods: random.chance(0.7), when: `failed >= ${random.between(1, 2)}` } },
        ]),
      ),
      retryStrategy: random.maybe(mix.retries / 4, () => ({ ...retryStrategyOf(random), limit: 1 })),
    };
    this.templates.set(template.name ?? '', template);
    this.dependsOnTiming ||= template.failFast === true || template.failureStrategy !== undefined;

    const inner = { depth: depth - 1, isUnderLock: isUnderLock || synchronization !== undefined };
    const members = random.chance(0.5) ? this.#fillSteps(template, size, inner) : this.#fillDag(template, size, inner);
    const parameter = members.findLast(({ output }) => output)?.output;
    if (!parameter) return { template };
    template.outputs = { parameters: [{ name: 'out', valueFrom: { parameter, default: '0' } }] };
    return { template, output: 'parameters.out' };
  }

  #fillSteps(template: Template, size: number, place: Place): Member[] {
    const groups: Member[][] = [];
    for (let made = 0; made < size; made++) {
      if (made === 0 || this.#random.chance(0.6)) groups.push([]);
      groups.at(-1)?.push(this.#member('steps', template, groups.slice(0, -1).flat(), place));
    }
    template.steps = groups.map((group) => group.map(({ step }) => step));
    return groups.flat();
  }

  #fillDag(template: Template, size: number, place: Place): Member[] {
    const random = this.#random;
    const members: Member[] = [];
    const usesDepends = random.chance(0.6);
    for (let made = 0; made < size; made++) {
      const earlier = members.filter(() => random.chance(0.55));
      const member = this.#member('tasks', template, earlier, place);
      const task: DagTask = member.step as DagTask;
      const names = earlier.map(({ step }) => step.name);
      if (usesDepends) {
        const terms = earlier.map(({ step }) => this.#term(step));
        task.depends = terms.join(random.pick([' && ', ' && ', ' || '])) || undefined;
        task.continueOn = undefined;
      } else if (names.length > 0) {
        task.dependencies = names;
      }
      members.push(member);
    }
    template.dag = { tasks: members.map(({ step }) => step as DagTask) };
    return members;
  }

  #member(root: Root, { parallelism }: Template, earlier: readonly Member[], place: Place): Member {
    const random = this.#random;
    const mix = this.#mix;
    const name = `s${++this.#names}`;
    const callee =
      place.depth > 0 && random.chance(mix.parameters > 0 ? 0.3 : 0.2)
        ? this.holder(random.between(1, 2), place)
        : this.#leaf(false);
    const known = random.pick(earlier.flatMap(({ output }) => output ?? [])) ?? input;
    const parameter = (): string => random.pick([mode, '{{=workflow.parameters.mode}}', input, input]);
    const list = (): string => random.pick(['{{workflow.parameters.items}}', '{{inputs.parameters.items}}']);
    const loop = random.maybe(mix.loops, () =>
      random.pick<Partial<WorkflowStep>>([
        { withItems: [1, 2] },
        { withSequence: { count: random.pick([0, 2, 3]) } },
        { withSequence: { count: mode } },
        { withParam: list() },
        { withParam: list() },
      ]),
    );
    const condition = (): string => {
      if (!random.chance(mix.parameters)) return `${known} < 6`;
      const test = `${parameter()} ${random.pick(['==', '==', '!=', '>='])} ${loop && random.chance(0.3) ? '{{item}}' : random.between(0, 1)}`;
      return random.chance(0.8) ? test : `${test} ${random.pick(['&&', '||'])} ${known} < 6`;
    };
    const given = [{ name: 'in', value: loop ? '{{item}}' : random.chance(mix.parameters / 2) ? parameter() : known }];
    if ((callee.template.steps ?? callee.template.dag) && random.chance(0.7))
      given.push({ name: 'items', value: list() });
    const step: WorkflowStep = {
      name,
      template: callee.template.name,
      arguments: { parameters: given },
      when: random.maybe(mix.conditions, condition),
      continueOn: random.maybe(mix.failures / 2, () => ({ failed: true, error: random.chance(0.5) })),
      hooks: random.maybe(mix.hooks, (): WorkflowStep['hooks'] => {
        const expression = `${root}.${name}.status == "${random.pick(['Running', 'Succeeded', 'Failed'])}"`;
        return random.chance(0.5)
          ? { exit: { template: this.hook() } }
          : { seen: { template: this.hook(), expression } };
      }),
      ...loop,
    };
    this.steps.set(name, {
      after: earlier.map((member) => member.step.name),
      parallelism,
      isDaemon: callee.template.daemon === true,
    });
    return { step, output: callee.output && !loop ? `{{${root}.${name}.outputs.${callee.output}}}` : undefined };
  }

  /** What a task may ask of one that it depends on. */
  #term({ name, withItems, withSequence, withParam }: WorkflowStep): string {
    const random = this.#random;
    if (random.chance(0.8) || this.steps.get(name)?.isDaemon)
      return random.pick([name, name, `(${name} || ${name}.Failed)`, `${name}.Failed`]);
    if ((withItems ?? withSequence ?? withParam) && random.chance(0.5))
      return `${name}.${random.pick(['AnySucceeded', 'AllFailed'])}`;
    return random.pick([`${name}.Succeeded`, `${name}.Skipped`, `(${name} || ${name}.Omitted || ${name}.Errored)`]);
  }

  #leaf(isHook: boolean): Callee {
    const name = `t${++this.#names}`;
    const leaf = generateLeaf(this.#random, this.#mix, name, isHook);
    this.templates.set(name, leaf.template);
    if (leaf.script) this.scripts.set(name, leaf.script);
    return leaf;
  }
}
