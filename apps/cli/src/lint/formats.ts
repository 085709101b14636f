import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { styleText } from 'node:util';
import { tiphysVersion } from '@tiphys/core/version';
import { printable } from '../view/text.ts';
import type { Finding } from './findings.ts';

export const formats = {
  text: (findings) => findings.map(lineOf).join(''),
  json: (findings) =>
    asJson(findings.map(({ file, line, column, severity, message }) => ({ file, line, column, severity, message }))),
  sarif: (findings) => asJson(sarifLog(findings)),
} satisfies Record<string, (findings: readonly Finding[]) => string>;

function lineOf({ file, line, column, severity, message }: Finding): string {
  const label = styleText(severity === 'error' ? 'red' : 'yellow', severity);
  return `${printable(file)}:${line}:${column}: ${label}: ${printable(message)}\n`;
}

function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

const rules = [
  { id: 'error', shortDescription: { text: 'A workflow would be refused, or would likely fail.' } },
  { id: 'warning', shortDescription: { text: 'Something in a workflow may not do what it seems to.' } },
];

function sarifLog(findings: readonly Finding[]): object {
  const results = findings.map(({ file, line, column, severity, message }) => {
    const uri = isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join('/');
    const physicalLocation = { artifactLocation: { uri }, region: { startLine: line, startColumn: column } };
    return { ruleId: severity, level: severity, message: { text: message }, locations: [{ physicalLocation }] };
  });
  const driver = { name: 'tiphys', version: tiphysVersion, rules };
  return { version: '2.1.0', runs: [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }] };
}
