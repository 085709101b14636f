import { stripVTControlCharacters, styleText } from 'node:util';
import { counted, escapeXml, printable } from '../view/text.ts';
import type { FileResult } from './run-suites.ts';

const mostFailures = 20;
const mostTreeLines = 40;

export function linesOf({ file, cases, error }: FileResult): string[] {
  const ofCases = cases.flatMap(({ name, failures, tree = [] }) => [
    `  ${failures.length > 0 ? styleText('red', '✖') : styleText('green', '✔')} ${printable(name)}`,
    ...[...cut(failures.map(printable), mostFailures), ...cut(tree, mostTreeLines)].map((line) => `    ${line}`),
  ]);
  return [
    printable(file),
    ...ofCases,
    ...(error?.split('\n').map((line) => `  ${styleText('red', '⚠')} ${printable(line)}`) ?? []),
  ];
}

function cut(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `… and ${lines.length - most} more`] : lines;
}

export function totalsOf(results: readonly FileResult[]): { tests: number; failures: number; errors: number } {
  const cases = results.flatMap((result) => result.cases);
  return {
    tests: cases.length,
    failures: cases.filter(({ failures }) => failures.length > 0).length,
    errors: results.filter(({ error }) => error !== undefined).length,
  };
}

export function summaryOf(results: readonly FileResult[]): string {
  const { tests, failures, errors } = totalsOf(results);
  const unread = errors > 0 ? ` ${counted(errors, 'file')} could not be run.` : '';
  return `${counted(tests, 'case')}: ${tests - failures} passed, ${failures} failed.${unread}`;
}

/** A file that could not be run is a case with an error, since not every reader shows a suite's own. */
export function asJunit(results: readonly FileResult[]): string {
  const countsOf = (some: readonly FileResult[]): string => {
    const { tests, failures, errors } = totalsOf(some);
    return `tests="${tests + errors}" failures="${failures}" errors="${errors}"`;
  };
  const suites = results.flatMap((result) => {
    const file = escapeXml(result.file);
    const testcase = (name: string, tag: string, lines: string[]): string => {
      const text = lines.map((line) => escapeXml(stripVTControlCharacters(line)));
      const body = lines.length > 0 ? `<${tag} message="${text[0]}">${text.join('\n')}</${tag}>` : '';
      return `    <testcase classname="${file}" file="${file}" name="${escapeXml(name)}">${body}</testcase>`;
    };
    return [
      `  <testsuite name="${file}" ${countsOf([result])}>`,
      ...result.cases.map(({ name, failures, tree = [] }) =>
        testcase(name, 'failure', [...failures, ...cut(tree, mostTreeLines)]),
      ),
      ...(result.error === undefined ? [] : [testcase(result.file, 'error', result.error.split('\n'))]),
      '  </testsuite>',
    ];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${countsOf(results)}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}
