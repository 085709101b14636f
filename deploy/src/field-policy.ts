// The admission policy that makes the API server refuse what Argo's clients cannot decode. It does in CEL what
// `undecodable` does in packages/core, from the same schemas.
//
// A CRD's own schema cannot do this. It has no references, so it cannot describe inline templates and outgrows
// `kubectl apply` without them. It drops an unknown field unseen unless the client asks to be told. And it would be
// checked on each of the controller's writes.
import {
  apiGroup,
  dereference,
  goTypeOf,
  goTypes,
  integerRanges,
  isKubernetesType,
  kinds,
  textPatterns,
  type GoType,
  type Kind,
  type Schema,
} from '@tiphys/core';

const name = `fields.${apiGroup}`;
const checkedKinds: Kind[] = [
  'Workflow',
  'WorkflowTemplate',
  'ClusterWorkflowTemplate',
  'CronWorkflow',
  'WorkflowEventBinding',
];

/**
 * CEL has no recursion, so the walk is written out for each level of nesting. The time that the API server takes to
 * compile it grows with the square of its length.
 */
const levels = 32;

const isStrict = "request.options.?fieldValidation.orValue('') == 'Strict'";

export function fieldPolicy(): { policy: object; binding: object } {
  const variables = {
    types: JSON.stringify(typeTable()),
    // kubectl asks to be told of unknown fields. Other clients' are kept, for the controller to report.
    patterns: JSON.stringify(valuePatterns()).replace(/}$/, `,"stray":${isStrict} ? "^$" : ""}`),
    complaints: JSON.stringify({
      ...Object.fromEntries(Object.entries(goTypes).map(([type, { expected }]) => [type, `must be ${expected}`])),
      string: 'must be a string. Put a number or a boolean in quotes',
      list: 'expected list',
      unknown: 'unknown field',
      stray: 'unknown field',
    }),
    problems: named('v0', 'dyn(object)', named('t0', 'request.kind.kind', problemsBelow(0))),
    lines: String.raw`variables.problems.split('\n').map(line, line != '', line.split('\t'))`,
  };
  const [path, type] = ['variables.lines[i][0]', 'variables.lines[i][1]'];
  // For a list, the path keeps its first dot: programs match the words with which Argo's CRDs refuse one.
  const complaint = `${path}.substring(${type}.startsWith('list') ? 0 : 1) + ': ' + variables.complaints[${type} in variables.types ? ${type}.split('-')[0] : ${type}]`;
  const policy = {
    // An object too large for CEL's budget is let through: it may be sound, and the controller checks it too.
    failurePolicy: 'Ignore',
    matchConstraints: {
      resourceRules: [
        {
          apiGroups: [apiGroup],
          apiVersions: ['v1alpha1'],
          operations: ['CREATE', 'UPDATE'],
          resources: checkedKinds.map((kind) => kinds[kind].plural),
        },
      ],
    },
    matchConditions: [
      {
        // It checks what it writes, and it writes all the time.
        name: 'not-the-controller',
        expression: "!request.userInfo.username.matches('^system:serviceaccount:[^:]+:workflow-controller$')",
      },
    ],
    variables: Object.entries(variables).map(([variable, expression]) => ({ name: variable, expression })),
    validations: [
      {
        expression: "variables.problems == ''",
        messageExpression: `[0, 1, 2].map(i, i < size(variables.lines), ${complaint}).join('; ')`,
        message: "Argo's clients could not decode this object. `tiphys lint` names the field.",
        reason: 'Invalid',
      },
    ],
  };
  return {
    policy: objectOf('ValidatingAdmissionPolicy', policy),
    binding: objectOf('ValidatingAdmissionPolicyBinding', { policyName: name, validationActions: ['Deny'] }),
  };
}

function objectOf(kind: string, spec: object): object {
  return { apiVersion: 'admissionregistration.k8s.io/v1', kind, metadata: { name }, spec };
}

/**
 * For each kind, map and list, the types of what it holds: by key, and otherwise under `*`. A map or a list is named
 * after its Go type and a number, as in `map-12`.
 */
function typeTable(): Record<string, Record<string, string>> {
  const table: Record<string, Record<string, string>> = {};
  const namesBy = { strict: new Map<Schema, string>(), lenient: new Map<Schema, string>() };

  /** Unknown fields are kept in the status, and in all that is referred to: Kubernetes's types and inline templates. */
  function nameOf(reference: Schema, inStrictPart: boolean): string {
    const schema = dereference(reference);
    const isStrictPart = inStrictPart && schema === reference && !isKubernetesType(schema);
    const names = isStrictPart ? namesBy.strict : namesBy.lenient;
    const type = goTypeOf(schema);
    if (type !== 'map' && type !== 'list') return type;
    const known = names.get(schema);
    if (known) return known;
    const fresh = `${type}-${namesBy.strict.size + namesBy.lenient.size}`;
    names.set(schema, fresh);
    table[fresh] = rowOf(schema, isStrictPart);
    return fresh;
  }

  function rowOf(
    { properties = {}, items, additionalProperties, format }: Schema,
    isStrictPart: boolean,
  ): Record<string, string> {
    const member = items ?? additionalProperties;
    const others = member
      ? nameOf(member, isStrictPart)
      : format === 'known-keys'
        ? 'unknown'
        : isStrictPart
          ? 'stray'
          : 'any';
    return {
      ...Object.fromEntries(Object.entries(properties).map(([key, field]) => [key, nameOf(field, isStrictPart)])),
      '*': others,
    };
  }

  for (const kind of checkedKinds) {
    // The API server checks the others itself.
    const parts = Object.entries(kinds[kind].schema.properties ?? {}).filter(([key]) => /^(spec|status)$/.test(key));
    table[kind] = {
      ...Object.fromEntries(parts.map(([key, part]) => [key, nameOf(part, key === 'spec')])),
      '*': 'any',
    };
  }
  return table;
}

/**
 * An expression for the problems inside a map or a list, a line each. At each level `v` is a value, `t` the name of its
 * type and `k` its key, or in a list the value again. Mapping a list of one item is CEL's only way to name a value.
 */
function problemsBelow(level: number): string {
  if (level === levels) return "''";
  const [parent, value, type, key] = [`v${level}`, `v${level + 1}`, `t${level + 1}`, `k${level + 1}`];
  const row = `variables.types[t${level}]`;
  const isList = `t${level}.startsWith('list')`;

  // Most values are plain strings, and CEL's budget goes furthest if they are passed over at once.
  const isPlain = `${row}[?${key}].orValue('') == 'string' && type(${parent}[${key}]) == string`;
  // What is stored already must not stand in the way of a change to another field of the spec or the status.
  const isUnchanged = `oldObject != null && dyn(oldObject)[?k1][?k2] == optional.of(v1[k2])`;
  const needsCheck = `${isList} || !(${isPlain}${level === 1 ? ` || ${isUnchanged}` : ''})`;

  const isNested = `type(${value}) == (${type}.startsWith('list') ? dyn(list) : map) && ${type} in variables.types`;
  const shown = `'%s %s'.format([type(${value}), type(${value}) == map ? dyn(size(${value})) : ${value}])`;
  const fits = `${type} == 'any' || ${shown}.matches(variables.patterns[?${type}].orValue('^null'))`;
  const steps = Array.from({ length: level + 1 }, (_, index) => `[v${index},k${index + 1}]`).join(',');
  const path = `[${steps}].map(s, type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join()`;
  const problems = String.raw`${isNested} ? ${problemsBelow(level + 1)} : ${fits} ? '' : '%s\t%s\n'.format([${path}, ${type}])`;

  const typed = named(type, `${row}[?(${isList} ? '*' : ${key})].orValue(${row}['*'])`, problems);
  return `${parent}.map(${key}, ${needsCheck}, ${named(value, `${isList} ? ${key} : ${parent}[${key}]`, typed)}).join()`;
}

function named(variable: string, value: string, text: string): string {
  return `[${value}].map(${variable}, ${text}).join()`;
}

/** For each type that is not looked into, a pattern for the values that it takes: CEL's type, a space and the value. */
function valuePatterns(): Record<string, string> {
  const text = (pattern: string): string => `string ${pattern.slice(1)}`;
  const [least, most] = integerRanges.int32;
  const int32 = `(int|double) (${upTo(most)}|-(${upTo(-least)}))$`;
  const patterns: Record<Exclude<GoType, 'any' | 'list' | 'map'>, string> = {
    string: 'string',
    boolean: 'bool',
    int32,
    int64: String.raw`(int|double) -?\d+$`,
    uint64: String.raw`(int|double) \d+$`,
    'int-or-string': `string|${int32}`,
    quantity: `int|double|${text(textPatterns.quantity)}`,
    time: text(textPatterns.time),
    bytes: text(textPatterns.bytes),
    'one-key': 'map 1$',
  };
  const withNull = Object.entries(patterns).map(([type, pattern]) => [type, `^(null|${pattern})`] as const);
  return { ...Object.fromEntries(withNull), unknown: '^$' };
}

/** A pattern for the whole numbers from 0 to `most`. */
function upTo(most: bigint): string {
  const digits = String(most);
  const lower = digits
    .split('')
    .flatMap((digit, index) =>
      digit === '0'
        ? []
        : String.raw`${digits.slice(0, index)}[0-${Number(digit) - 1}]\d{${digits.length - index - 1}}`,
    );
  return [String.raw`\d{1,${digits.length - 1}}`, ...lower, digits].join('|');
}
