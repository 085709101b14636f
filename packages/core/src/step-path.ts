/** One step on the way to a node. `marks` are its loop item and its attempt, as in `(1:unit)` and `(0)`. */
export interface StepSegment {
  name: string;
  marks: string[];
}

export type StepPath = readonly StepSegment[];

// An item's label holds no parentheses, but may hold dots and brackets.
const segmentPattern = /([^.()[]+)((?:\([^()]*\))*)(?:\[\d+\])?(?:\.|$)/gy;

/** Reads `main[0].test(1:unit).check`, with or without the indexes of step groups. Empty if it is malformed. */
export function parseStepPath(text: string): StepPath {
  const matches = [...text.matchAll(segmentPattern)];
  if (matches.map(([whole]) => whole).join('') !== text) return [];
  return matches.map(([, name = '', marks = '']) => ({ name, marks: marks.match(/\([^()]*\)/g) ?? [] }));
}

export function formatStepPath(path: StepPath): string {
  return path.map(({ name, marks }) => name + marks.join('')).join('.');
}

/** Whether `wanted` is the end of the path. It may leave marks out. */
export function endsWithSteps(path: StepPath, wanted: StepPath): boolean {
  return wanted.every(({ name, marks }, index) => {
    const segment = path.at(index - wanted.length);
    return segment?.name === name && marks.every((mark) => segment.marks.includes(mark));
  });
}

/** Of two that match, the more exact one counts. */
export function exactnessOf(path: StepPath): number {
  return path.reduce((sum, { marks }) => sum + 1 + marks.length, 0);
}
