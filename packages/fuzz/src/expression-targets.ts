import * as expr from '@tiphys/expr';
import type { Target } from './target.ts';

const data = { a: [{ b: 1 }, { b: 'x' }], b: null };

export const environment: expr.Environment = {
  variables: expr.variablesOf({ 'a.b': '1', 'steps.x': null, item: data, json: JSON.stringify(data) }),
  now: () => Date.UTC(2031, 6, 4),
  random: () => 0.5,
  budget: undefined,
};

export function isLocated(error: unknown): boolean {
  return error instanceof expr.ExpressionError && error.offset >= 0 && error.offset <= error.source.length;
}

/** Passes the text to an expression as the variable `text`. */
function calling(source: string): Target['read'] {
  return (text) => {
    const variables = expr.layered(expr.variablesOf({ text }), environment.variables);
    return expr.evaluate(source, { ...environment, variables });
  };
}

const pathWords = '$ @ . .. a b * [ ] ( ) ?( 0 -1 : , " \' == > =~ && ! / + length .a [0] [*]';
const paths = ['$.a[0].b', '$..b', "$.a[?(@.b > 0 && !(@.b in [2, 'x']))].b", '$.a[-1:0:2]', '$.a[?(@.b =~ /x/i)]'];
const layoutWords = '2006 01 02 _2 15 04 05 .000 .9 Jan Mon MST Z07:00 -0700 PM : - T 31 99';

const targets: Omit<Target, 'isRefusal'>[] = [
  {
    name: 'expression',
    words:
      '1 0x 2.5 "s" \' ` a .b item nil true ( ) [ ] { } , : ? ?. ?? .. + - ** % < == in not | # let = ; if else map( sprig. /*',
    samples: [
      "let n = asInt(a.b); if n > 0 { map(1..3, # * n)[1:] } else { {k: 'v'}?.k ?? `raw` }",
      "item.a | filter(.b != 'x') | len() in [1, 2] ? 1 < 2 < 3 : not true // note",
    ],
    read: (text) => [expr.checkExpression(text), expr.expressionReferences(text), expr.evaluate(text, environment)],
  },
  {
    name: 'tags',
    words: '{{ }} {{= { } = a.b steps.x item item. " \' ` 1 + {{a.b}}',
    samples: ["x {{ a.b }} {{= {k: '}}'}.k + '{{a.b}}' }} {{other.{{a.b}}}}"],
    read: (text) => [expr.referencesIn(text), expr.checkTags(text), expr.substitute(text, environment)],
  },
  {
    name: 'when',
    words: "a 1 . 'x' '2024-13-01' \" [ ] ( ) , == < =~ in && ! ~ - + / << ** ? : true",
    samples: ["(a + b == ab && 2 ** 3 > -1) || 'x' in ('x', [y z])", "'2024-01-02' < '2025-01-02' && abc =~ '^a'"],
    read: expr.evaluateWhen,
  },
  {
    name: 'depends',
    words: 'a b-c . Failed && || & ! ( )',
    samples: ['a && (b-c.Failed || !d.AnySucceeded)'],
    read: (text) => expr.evaluateDepends(expr.parseDepends(text), () => true),
  },
  {
    name: 'kubectl-jsonpath',
    words: `${pathWords} { } range end`,
    samples: ['{range .a[*]}{.b}{"\\n"}{end}', ...paths.map((path) => `{${path}}`)],
    read: (text) => expr.kubectlJsonPath(text, data),
  },
  { name: 'jsonpath', words: pathWords, samples: paths, read: calling('jsonpath(json, text)') },
  {
    name: 'regexp',
    words: 'a . * + ? ( ) [ ] ^ $ | {9} {999} {2,} (?i) (?P<n> \\pL \\Q \\E \\b - \\x{1e000} [:alpha:]',
    samples: ['^(?i)(?P<n>[a-z]{2,9}|\\pL+)*\\b$'],
    read: calling("[json matches text, sprig.regexReplaceAll(text, json, '$1')]"),
  },
  {
    name: 'date',
    words: layoutWords,
    samples: ['2024-02-29T10:00:00.5+02:00', 'Mon, 02 Jan 2006 15:04:05 MST'],
    read: calling('[now().Format(text), sprig.toDate(text, text), date(text)]'),
  },
  {
    name: 'semver',
    words: '1 . x * v - + rc || , > >= ~ ^ !=',
    samples: ['>=1.2.x, <3 || ^4.0.0-rc.1+b || 1 - 2'],
    read: calling("sprig.semverCompare(text, '1.2.3')"),
  },
  {
    name: 'printf',
    words: '% d s f x c q 0 5 . - + # [1] [9]',
    samples: ['%03d-%-4s|%+.2f %[1]x'],
    read: (text) => expr.sprintf(text, -5, 'a', 1.5),
  },
];

export const expressionTargets: Target[] = targets.map((target) => ({ ...target, isRefusal: isLocated }));
