// A generated workflow is described by a few choices, each of which can be left out. That is what makes it shrink.
import { Random } from '@tiphys/simulator';

export const choices = {
  kind: ['script', 'containerSet'],
  user: [1000],
  volume: ['emptyDir', 'claim', 'claim'],
  /** A file from `raw`, or the folder that the step before has saved. */
  input: ['/tmp/in', '/in', '/etc/given', '/etc/apt', '/work/in', '/work/in'],
  watcher: ['workingDir', 'startupProbe', 'postStart', 'sidecar', 'initContainer'],
  artifact: ['/tmp/out', '/tmp/out', '/work/out'],
  archive: ['none', 'tar'],
  parameter: ['/tmp/value', '/work/value', 'result'],
  word: ['step', 'retries', 'pod', 'earlier', 'expression', 'global', 'status', 'quotes'],
  loop: ['withItems', 'withSequence', 'withParam'],
  ending: ['fails', 'is forgiven', 'is retried', 'is retried'],
  hook: ['exit', 'expression'],
  when: ['holds', 'does not hold'],
} as const;

export type StepRecipe = { [Choice in keyof typeof choices]?: (typeof choices)[Choice][number] };

export interface Recipe {
  steps: StepRecipe[];
  isDag?: boolean;
  podUser?: number;
  hasExitHandler?: boolean;
}

/** Each loop, retry and hook costs pods, so those are the rarest. */
const chances: Record<keyof StepRecipe, number> = {
  kind: 0.4,
  user: 0.3,
  volume: 0.5,
  input: 0.6,
  watcher: 0.4,
  artifact: 0.5,
  archive: 0.4,
  parameter: 0.5,
  word: 0.7,
  loop: 0.1,
  ending: 0.2,
  hook: 0.1,
  when: 0.15,
};

export function recipeOf(seed: number): Recipe {
  const random = new Random(seed);
  const step = (): StepRecipe =>
    Object.fromEntries(
      Object.entries(choices).flatMap(([choice, values]) =>
        random.chance(chances[choice as keyof StepRecipe]) ? [[choice, random.pick<unknown>(values)]] : [],
      ),
    );
  return {
    steps: Array.from({ length: random.pick([1, 1, 2, 2, 2, 3]) }, step),
    ...(random.chance(0.5) && { isDag: true }),
    ...(random.chance(0.2) && { podUser: 2000 }),
    ...(random.chance(0.1) && { hasExitHandler: true }),
  };
}

/** Leaves out one step or choice after another, for as long as what remains still differs. */
export async function shrink(recipe: Recipe, differs: (smaller: Recipe) => Promise<boolean>): Promise<Recipe> {
  for (const smaller of smallerThan(recipe)) if (await differs(smaller)) return shrink(smaller, differs);
  return recipe;
}

function smallerThan({ steps, ...whole }: Recipe): Recipe[] {
  return [
    ...(steps.length > 1 ? steps.map((_, index) => ({ ...whole, steps: steps.toSpliced(index, 1) })) : []),
    ...lessOne(whole).map((less) => ({ ...less, steps })),
    ...steps.flatMap((step, index) => lessOne(step).map((less) => ({ ...whole, steps: steps.with(index, less) }))),
  ];
}

function lessOne<T extends object>(fields: T): Partial<T>[] {
  const entries = Object.entries(fields);
  return entries.map((_, index) => Object.fromEntries(entries.toSpliced(index, 1)) as Partial<T>);
}
