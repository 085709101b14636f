import { formatProblem, limits, type Path, type Problem } from '@tiphys/core';

/** A `lintOnly` problem is a mistake that would not stop the workflow from starting. */
type Report = Problem & { lintOnly?: boolean };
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
      this.report({ ...problem, path: [], message: `in ${resource}, ${formatProblem(problem)}` });
    });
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
  const found = { error: new Map<string, Problem>(), unsupported: new Map<string, Problem>() };
  let errors = 0;
  const root = new Place(({ lintOnly, ...problem }) => {
    if (lintOnly && !lint) return;
    const ofKind = found[problem.kind];
    if (ofKind.size < limits.reportedProblems) ofKind.set(formatProblem(problem), problem);
    if (problem.kind === 'error' && ++errors >= limits.reportedProblems) throw new TooManyErrors();
  });
  try {
    check(root);
  } catch (error) {
    if (!(error instanceof TooManyErrors)) throw error;
  }
  return [...found.error.values(), ...found.unsupported.values()];
}
