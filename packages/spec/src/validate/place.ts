import { formatProblem, limits, type Path, type Problem } from '@tiphys/core';

export interface Report extends Problem {
  /** A mistake that would not stop the workflow from starting. */
  lintOnly?: boolean;
  /** One that Argo finds only when it comes to it. It refuses a workflow only where that is sure to happen. */
  ifRun?: boolean;
}
type Sink = (problem: Report) => void;

class TooManyErrors extends Error {}

/** A place in a resource, at which problems can be reported. Its path is built only when one is. */
export class Place {
  readonly #parent: Place | Sink;
  readonly #keys: Path;

  constructor(parent: Place | Sink, keys: Path = []) {
    this.#parent = parent;
    this.#keys = keys;
  }

  at(...keys: Path): Place {
    return new Place(this, keys);
  }

  /** The root of another resource, whose problems are reported here, where it is referred to. */
  within(resource: string): Place {
    return new Place((problem) => {
      this.report({ ...problem, path: [], named: undefined, message: `in ${resource}, ${formatProblem(problem)}` });
    });
  }

  /** The same place, for mistakes that do harm only if this part runs. */
  ifRun(): Place {
    return this.#changing((problem) => ({ ...problem, ifRun: true }));
  }

  /** The same place, in a part that may never run. */
  optional(): Place {
    return this.#changing((problem) => (problem.ifRun ? { ...problem, lintOnly: true } : problem));
  }

  /** The same place, by Argo's words for it. */
  named(words: string): Place {
    return this.#changing((problem) => ({ ...problem, named: [words, problem.named].filter(Boolean).join(' ') }));
  }

  #changing(change: (problem: Report) => Report): Place {
    return new Place((problem) => this.report(change(problem)));
  }

  error(message: string): void {
    this.report({ kind: 'error', path: [], message });
  }

  lintError(message: string): void {
    this.report({ kind: 'error', path: [], message, lintOnly: true });
  }

  report(problem: Report): void {
    const located = { ...problem, path: [...this.#keys, ...problem.path] };
    if (this.#parent instanceof Place) this.#parent.report(located);
    else this.#parent(located);
  }
}

/** Gives what `check` reports, errors first. It stops at the limit, as each suggestion searches a list of names. */
export function collectProblems({ lint }: { lint?: boolean }, check: (root: Place) => void): Problem[] {
  const found = new Map<Problem['kind'], Map<string, Problem>>([['error', new Map()]]);
  let errors = 0;
  const root = new Place(({ lintOnly, ifRun: _ifRun, ...problem }) => {
    if (lintOnly && !lint) return;
    const ofKind = found.get(problem.kind) ?? new Map<string, Problem>();
    found.set(problem.kind, ofKind);
    if (ofKind.size < limits.reportedProblems) ofKind.set(formatProblem(problem), problem);
    if (problem.kind === 'error' && ++errors >= limits.reportedProblems) throw new TooManyErrors();
  });
  try {
    check(root);
  } catch (error) {
    if (!(error instanceof TooManyErrors)) throw error;
  }
  return [...found.values()].flatMap((ofKind) => [...ofKind.values()]);
}
