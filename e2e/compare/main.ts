// Runs workflows on Tiphys and on Argo, and prints where the outcomes differ in a way that is not intended.
import pLimit from 'p-limit';
import { optionsOrExit } from '../bench/harness/options.ts';
import { Contender } from './contender.ts';
import { differencesOf, type Difference } from './differences.ts';
import { workflowOf } from './generate.ts';
import { readIntended } from './intended.ts';
import { readOptions } from './options.ts';
import { recipeOf, shrink, type Recipe } from './recipe.ts';
import { readSubjects, subjectOf, type Subject } from './subjects.ts';

const mostShown = 12;
const options = optionsOrExit(readOptions);
const intended = readIntended();
const { subjects, others } = await readSubjects(options.files);
const contenders = [new Contender('tiphys', options), new Contender('argo-100ms', options)] as const;
const [tiphys, argo] = contenders;
const tally = { agreed: 0, differed: 0 };

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void close().finally(() => process.exit(130)));
try {
  await Promise.all(contenders.map((contender) => contender.open(others)));
  const limit = pLimit(options.parallel);
  await limit.map(subjects, async (subject) => report(subject.title, await compare(subject)));
  const seeds = Array.from({ length: options.generate }, (_, index) => options.seed + index);
  await limit.map(seeds, compareGenerated);
} finally {
  await close();
}
console.log(`\n${tally.agreed} agree, ${tally.differed} differ.`);
process.exitCode = tally.differed > 0 ? 1 : 0;

async function close(): Promise<void> {
  await Promise.all(contenders.map((contender) => contender.close()));
}

/** One after the other, since a workflow may name a key in the bucket that both use. */
async function compare(subject: Subject): Promise<Difference[]> {
  const ofArgo = await argo.outcomeOf(subject);
  const ofTiphys = await tiphys.outcomeOf(subject);
  const found = differencesOf(subject, ofTiphys, [ofArgo], intended);
  // What differs between two runs on Argo, such as a time, is no difference between the engines.
  return found.length === 0
    ? []
    : differencesOf(subject, ofTiphys, [ofArgo, await argo.outcomeOf(subject, 1)], intended);
}

async function compareGenerated(seed: number): Promise<void> {
  const compareRecipe = (recipe: Recipe): Promise<Difference[]> =>
    compare(subjectOf(`seed ${seed}`, workflowOf(recipe)));
  const recipe = recipeOf(seed);
  const differences = await compareRecipe(recipe);
  if (differences.length === 0 || !options.shrinks) return report(`seed ${seed}`, differences);
  const least = await shrink(recipe, async (smaller) => (await compareRecipe(smaller)).length > 0);
  report(`seed ${seed}, shrunk to ${JSON.stringify(workflowOf(least))}`, await compareRecipe(least));
}

function report(title: string, differences: readonly Difference[]): void {
  tally[differences.length > 0 ? 'differed' : 'agreed']++;
  const show = (value: string | undefined): string =>
    value === undefined ? 'nothing' : JSON.stringify(value.slice(0, 400));
  const lines = differences
    .slice(0, mostShown)
    .flatMap(({ fact, ...values }) => [
      `    ${fact}`,
      `      Tiphys: ${show(values.tiphys)}${values.tiphysSays ? `, saying ${show(values.tiphysSays)}` : ''}`,
      `      Argo:   ${show(values.argo)}${values.argoSays ? `, saying ${show(values.argoSays)}` : ''}`,
    ]);
  if (differences.length > mostShown) lines.push(`    and ${differences.length - mostShown} more`);
  console.log([`${differences.length > 0 ? '✗' : '✓'} ${title}`, ...lines].join('\n'));
}
