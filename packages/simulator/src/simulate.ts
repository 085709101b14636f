import { differences } from './invariants/convergence.ts';
import type { Interpreted } from './invariants/language.ts';
import { runScenario, type RunResult, type Violation } from './run.ts';
import { generateScenario } from './scenario/generate.ts';
import type { Scenario } from './scenario/plan.ts';

export interface Verdict {
  seed: number;
  violation: Violation | undefined;
  writes: number;
  interpreted: Interpreted;
  /** How many workflows were compared with their undisturbed run. */
  compared: number;
}

/** Neighbouring seeds put the same workflows under different faults, and so share one undisturbed run. */
const seedsPerScenario = 8;
/** From this one on, every seed has several replicas. */
const firstWithReplicas = 1_000_000;

export function scenarioOf(seed: number): Scenario {
  return generateScenario(Math.floor(seed / seedsPerScenario), seed >= firstWithReplicas);
}

/** Runs `count` seeds from `first` on. What a seed does depends on nothing but its number and the code. */
export async function* simulate(first: number, count: number, trace?: (line: string) => void): AsyncGenerator<Verdict> {
  let scenario = scenarioOf(first);
  let undisturbed: RunResult | undefined;
  for (let seed = first; seed < first + count; seed++) {
    if (!undisturbed || seed % seedsPerScenario === 0) {
      scenario = scenarioOf(seed);
      trace?.('The undisturbed run:');
      undisturbed = await runScenario(scenario, { seed: seed - (seed % seedsPerScenario), trace });
      // Weak references, which abort signals use, keep their targets until the event loop turns.
      await new Promise(setImmediate);
    }
    if (undisturbed.violation) {
      const { violation, writes, interpreted } = undisturbed;
      yield { seed, violation, writes, interpreted, compared: 0 };
      continue;
    }
    trace?.('\nThe run under faults:');
    yield judge(seed, await runScenario(scenario, { seed, disturbWithin: undisturbed.writes, trace }), undisturbed);
  }
}

function judge(seed: number, { violation, writes, interpreted, outcomes }: RunResult, undisturbed: RunResult): Verdict {
  const comparisons = [...outcomes].flatMap(([name, outcome]) => {
    const expected = undisturbed.outcomes.get(name);
    return expected ? [differences(outcome, expected)] : [];
  });
  const evidence = comparisons.flat().join('; ');
  return {
    seed,
    writes,
    interpreted,
    compared: comparisons.length,
    violation: violation ?? (evidence ? { rule: 'convergence', evidence } : undefined),
  };
}
