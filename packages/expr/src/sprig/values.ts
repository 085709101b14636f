import { type Datum, equal, Opaque, typeName } from '../data/datum.ts';
import { readJson, writeJson } from '../data/json.ts';
import { Fault } from '../errors.ts';
import { anything, bool, define, type Library, rest, text } from '../functions/define.ts';
import { forgiving, isEmpty } from './casts.ts';

const GO_TYPES: Record<string, string> = {
  nil: '<nil>',
  float: 'float64',
  array: '[]interface {}',
  map: 'map[string]interface {}',
};
const GO_KINDS: Record<string, string> = { nil: 'invalid', float: 'float64', array: 'slice', 'time.Duration': 'int64' };

const typeOf = (value: Datum): string => GO_TYPES[typeName(value)] ?? typeName(value);
const kindOf = (value: Datum): string =>
  GO_KINDS[typeName(value)] ?? (value instanceof Opaque ? 'struct' : typeName(value));
const typeIs = define([text, anything], (name, value) => typeOf(value) === name);
const mustFromJson = define([text], readJson);

export const VALUES: Library = {
  default: define([anything, rest(anything)], (fallback, [given = null]) => (isEmpty(given) ? fallback : given)),
  empty: define([anything], isEmpty),
  coalesce: define([rest(anything)], (values) => values.find((value) => !isEmpty(value)) ?? null),
  all: define([rest(anything)], (values) => !values.some(isEmpty)),
  any: define([rest(anything)], (values) => !values.every(isEmpty)),
  ternary: define([anything, anything, bool], (whenTrue, whenFalse, test) => (test ? whenTrue : whenFalse)),
  fail: define([text], (message) => {
    throw new Fault(message);
  }),
  mustFromJson,
  fromJson: forgiving(mustFromJson, null),
  toJson: define([anything], (value) => writeJson(value)),
  toPrettyJson: define([anything], (value) => writeJson(value, { indent: '  ' })),
  toRawJson: define([anything], (value) => writeJson(value, { rawHtml: true })),
  typeOf: define([anything], typeOf),
  typeIs,
  typeIsLike: typeIs,
  kindOf: define([anything], kindOf),
  kindIs: define([text, anything], (name, value) => kindOf(value) === name),
  deepEqual: define([anything, anything], (a, b) => typeName(a) === typeName(b) && equal(a, b)),
};
