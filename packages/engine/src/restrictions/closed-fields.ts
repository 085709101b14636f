import { isRecord, own, type Path } from '@tiphys/core';

type Rule = boolean | { readonly [field: string]: Rule };

/**
 * The places where `given` sets what the rule closes. Repeating what `declared` has in the same place sets nothing:
 * clients copy a template's arguments into the workflow.
 */
export function closedFields(rule: Rule, given: unknown, declared: unknown, path: Path = []): Path[] {
  // Go clients write a string that the user left out as "".
  if (rule === true || given === undefined || given === '') return [];
  if (rule === false) return repeats(given, declared, path.at(-1)) ? [] : [path];
  if (Array.isArray(given)) {
    const namesakes = new Map(Array.isArray(declared) ? declared.map((item) => [fieldOf(item, 'name'), item]) : []);
    return given.flatMap((item, at) => closedFields(rule, item, namesakes.get(fieldOf(item, 'name')), [...path, at]));
  }
  if (!isRecord(given)) return [path];
  return Object.entries(given).flatMap(([field, value]) =>
    closedFields(own(rule, field) ?? rule['*'] ?? false, value, fieldOf(declared, field), [...path, field]),
  );
}

function fieldOf(value: unknown, field: string): unknown {
  return isRecord(value) ? own(value, field) : undefined;
}

function repeats(given: unknown, declared: unknown, field: string | number | undefined): boolean {
  if (Array.isArray(given) && Array.isArray(declared)) {
    return given.length === declared.length && given.every((item, at) => repeats(item, declared[at], at));
  }
  if (isRecord(given) && isRecord(declared)) {
    return Object.entries(given).every(([key, value]) => value === '' || repeats(value, own(declared, key), key));
  }
  if (given === declared) return true;
  if (typeof given !== 'string' || typeof declared !== 'string') return false;
  // The path of a URL is the artifact's key.
  if (field === 'url' && originOf(declared) !== undefined) return originOf(given) === originOf(declared);
  // From its first tag on, the template itself leaves the value open.
  const tagAt = declared.indexOf('{{');
  return tagAt >= 0 && given.startsWith(declared.slice(0, tagAt));
}

function originOf(url: string): string | undefined {
  return /^https?:\/\/[^/?#{\\]+(?=$|\/)/.exec(url)?.[0];
}
