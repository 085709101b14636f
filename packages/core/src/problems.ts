import { distance } from 'fastest-levenshtein';

export type Path = readonly (string | number)[];

export interface Problem {
  /** `unsupported` is valid for Argo but not acted on here: a warning in lint, a refusal when run. A `warning` refuses nothing. */
  kind: 'error' | 'unsupported' | 'warning';
  path: Path;
  /** The place in Argo's words, which go by names. It is shown where there is no line number to go by. */
  named?: string;
  message: string;
}

export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');
}

export function formatProblem({ path, message }: Problem): string {
  return path.length > 0 ? `${formatPath(path)}: ${message}` : message;
}

/** The first few problems as one line, for a status message or an API error. */
export function formatProblems(problems: readonly Problem[]): string {
  const shown = problems.slice(0, 3).map(inArgosWords).join('; ');
  return problems.length > 3 ? `${shown}; and ${problems.length - 3} more` : shown;
}

function inArgosWords(problem: Problem): string {
  const { path, named, message } = problem;
  if (message === 'name is required' && path.at(-1) === 'name') return `${formatPath(path)} is required`;
  return formatProblem(named ? { ...problem, message: `${named} ${message}` } : problem);
}

/** Whether `name` is a slip of the hand for one of the candidates, and can hardly be a word of its own. */
export function isMisspelling(name: string, candidates: readonly string[]): boolean {
  const mostEdits = name.length > 3 ? 2 : 1;
  const isNear = (candidate: string): boolean => distance(name.toLowerCase(), candidate.toLowerCase()) <= mostEdits;
  return candidates.some((candidate) => Math.abs(candidate.length - name.length) <= mostEdits && isNear(candidate));
}

/** ` Did you mean "x"?` when a candidate is close to `name`, else the empty string. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) >= bestDistance) continue;
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance && edits < name.length) [best, bestDistance] = [candidate, edits];
  }
  return best === undefined ? '' : ` Did you mean "${best}"?`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
