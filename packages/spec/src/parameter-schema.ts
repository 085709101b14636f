// A parameter's `schema`. Users write both it and the value, so the time that a check can take is bounded.
import { isRecord, limits, messageOf, type Parameter } from '@tiphys/core';
import { hasTags, matchesRegexp, metered } from '@tiphys/expr';
import formats, { type FormatName } from 'ajv-formats';
import { Ajv2020, type ErrorObject, type ValidateFunction } from 'ajv/dist/2020.js';

type ParameterSchema = NonNullable<Parameter['schema']>;

const knownFormats: FormatName[] = [
  'date',
  'time',
  'date-time',
  'duration',
  'email',
  'hostname',
  'ipv4',
  'ipv6',
  'uri',
  'uuid',
];
/** A few of these can stand for a schema of any size. */
const references = ['$ref', '$dynamicRef', '$recursiveRef'];
/** Without one of these, nothing says whether `5` is a number or text. */
const typing = ['type', 'enum', 'const', 'anyOf', 'oneOf'];
/** The characters of a schema times those of a list or an object. */
const mostWork = 2e9;
const mostCompiled = 2 * limits.schemas;
const longestQuote = 200;

/** Why the schema cannot be used, if it cannot. */
export function schemaFault(schema: ParameterSchema): string | undefined {
  const check = compiled(JSON.stringify(schema));
  return typeof check === 'string' ? check : undefined;
}

/** Names the parameter, the value and the rule that it breaks, if it breaks one. */
export function valueFault({ name, schema }: Parameter, value: string): string | undefined {
  const rule = schema && brokenRule(schema, value);
  if (!rule) return undefined;
  const quoted = JSON.stringify(value.slice(0, longestQuote).toWellFormed()) + (value.length > longestQuote ? '…' : '');
  return `parameter "${name}" is ${quoted}, but ${rule}`;
}

function brokenRule(schema: ParameterSchema, value: string): string | undefined {
  const text = JSON.stringify(schema);
  const check = compiled(text);
  if (typeof check === 'string') return `its schema cannot be used: ${check}`;
  try {
    const readings = readingsOf(schema, value);
    if (readings.some((each) => typeof each === 'object') && text.length * value.length > mostWork)
      return 'it is too large to check against so large a schema. Pass it as an artifact.';
    if (metered(undefined, () => readings.some((each) => check(each)))) return undefined;
    return describe(check.errors?.at(-1));
  } catch (error) {
    return `it cannot be checked: ${messageOf(error)}`;
  }
}

/** Every value is text. It is read as JSON where the schema allows another type. */
function readingsOf({ type }: ParameterSchema, value: string): unknown[] {
  const types = [type ?? ['string', 'any']].flat();
  if (types.every((each) => each === 'string')) return [value];
  try {
    const parsed: unknown = JSON.parse(value);
    return typeof parsed === 'string' ? [value] : [value, parsed];
  } catch {
    return [value];
  }
}

function describe(error: ErrorObject | undefined): string {
  const { instancePath = '', message = '', schemaPath = '', params = {} } = error ?? {};
  const { allowedValues, allowedValue, additionalProperty } = params as Record<string, unknown>;
  const detail = allowedValues ?? allowedValue ?? additionalProperty;
  const named = detail === undefined ? '' : `: ${JSON.stringify(detail).slice(0, longestQuote)}`;
  const subject = instancePath.slice(0, longestQuote) || 'it';
  return `${subject} ${message.replace('NOT', 'not')}${named} (schema${schemaPath.slice(1).replaceAll('/', '.')})`;
}

const cache = new Map<string, ValidateFunction | string>();

/** The check, or why there is none. */
function compiled(text: string): ValidateFunction | string {
  if (cache.size >= mostCompiled) cache.clear();
  const check = cache.get(text) ?? compile(text);
  cache.set(text, check);
  return check;
}

let metaSchema: Ajv2020 | undefined;

function compile(text: string): ValidateFunction | string {
  if (text.length > limits.schemaText) return `it has more than ${limits.schemaText} characters`;
  // Earlier drafts mean the same, or fail below.
  const { $schema: _draft, ...schema } = JSON.parse(text) as Record<string, unknown>;
  if (hasTags(schema)) return 'tags are not substituted in a schema. Write the rule out.';
  if (!typing.some((keyword) => keyword in schema)) return 'it needs a type, such as string or integer';
  if (schema.$async !== undefined) return 'unknown keyword: "$async"';
  try {
    metaSchema ??= new Ajv2020({ logger: false });
    if (metaSchema.validateSchema(schema) !== true)
      return metaSchema.errorsText(metaSchema.errors?.slice(0, 1), { dataVar: 'schema' });
    return metered(undefined, () => newAjv().compile(schema));
  } catch (error) {
    const reason = messageOf(error).replace('strict mode: ', '');
    if (references.some((keyword) => reason.includes(keyword))) return 'it may hold no $ref. Write the part out.';
    return reason.replace(/(unknown format ".*") ignored .*/, `$1. Use one of ${knownFormats.join(', ')}.`);
  }
}

/** One for each schema, since an instance keeps all that it has compiled. */
function newAjv(): Ajv2020 {
  const ajv = new Ajv2020({
    meta: false,
    validateSchema: false,
    strictTypes: false,
    strictTuples: false,
    // Otherwise it tries each pattern on each property's name with the built-in engine.
    allowMatchingProperties: true,
    ownProperties: true,
    logger: false,
    code: { regExp: Object.assign(linearPattern, { code: 'linearPattern' }) },
  });
  formats.default(ajv, knownFormats);
  for (const keyword of [...references, 'uniqueItems']) ajv.removeKeyword(keyword);
  const error = { message: 'must not have duplicate items' };
  return ajv.addKeyword({ keyword: 'uniqueItems', type: 'array', errors: false, error, validate: hasUniqueItems });
}

function linearPattern(pattern: string): { test: (text: string) => boolean; toString: () => string } {
  // Throws for one that is malformed.
  matchesRegexp(pattern, '');
  return { test: (text) => matchesRegexp(pattern, text), toString: () => pattern };
}

/** Ajv compares every pair. */
function hasUniqueItems(isAsked: boolean, items: unknown[]): boolean {
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return !isAsked || new Set(items.map((item) => JSON.stringify(item, sorted))).size === items.length;
}
