import { warmProblems } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import type { Place } from './place.ts';

/** `place` is that of the annotations. */
export function checkWarm(given: Record<string, string> | undefined, place: Place): void {
  for (const [key, problem] of warmProblems(given)) if (!hasTags(given?.[key])) place.at(key).error(problem);
}
