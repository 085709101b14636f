import { own } from '@tiphys/core';
import type { Intended, Match } from './intended.ts';
import type { Outcome } from './outcome.ts';
import type { Subject } from './subjects.ts';

export interface Difference {
  fact: string;
  tiphys: string | undefined;
  argo: string | undefined;
  /** The messages of the node, for a difference in its phase. */
  tiphysSays?: string;
  argoSays?: string;
}

/** The facts in which Tiphys differs from Argo, less those on which Argo's own runs differ and those that are intended. */
export function differencesOf(
  { workflow }: Subject,
  ofTiphys: Outcome,
  [ofArgo, ...repeated]: readonly [Outcome, ...Outcome[]],
  intended: readonly Intended[],
): Difference[] {
  const spec = JSON.stringify(workflow.spec);
  const matches = intended.flatMap(({ matches: each = [] }) => each).filter((match) => fits(match.workflow, spec));
  const all = Object.keys({ ...ofArgo.facts, ...ofTiphys.facts }).flatMap((fact): Difference[] => {
    const [tiphys, argo] = [own(ofTiphys.facts, fact), own(ofArgo.facts, fact)];
    if (tiphys === argo || repeated.some(({ facts }) => own(facts, fact) !== argo)) return [];
    const node = fact.slice(0, fact.lastIndexOf(': '));
    const phases = [ofTiphys, ofArgo].map(({ facts }) => own(facts, `${node}: phase`));
    // A node that one side lacks is one difference.
    if (phases.includes(undefined) && !fact.endsWith(': phase')) return [];
    return [{ fact, tiphys, argo, tiphysSays: own(ofTiphys.messages, node), argoSays: own(ofArgo.messages, node) }];
  });
  return all
    .filter((difference) => !matches.some((match) => explains(match, difference)))
    .map(({ fact, tiphys, argo, ...said }) => ({ fact, tiphys, argo, ...(fact.endsWith(': phase') && said) }));
}

function explains(match: Match, difference: Difference): boolean {
  return (['fact', 'tiphys', 'argo', 'tiphysSays', 'argoSays'] as const).every((key) =>
    fits(match[key], difference[key]),
  );
}

function fits(pattern: string | undefined, text = ''): boolean {
  return pattern === undefined || new RegExp(pattern, 's').test(text);
}
