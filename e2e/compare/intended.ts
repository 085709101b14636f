// Usage: node intended.ts. Writes the tables of docs/argo-differences.md from intended.yaml.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, formatProblems, readYaml, schemas, type Infer } from '@tiphys/core';
import { repositoryRoot } from '@tiphys/scripts';

const { list, map, struct, text } = schemas;

/** Regular expressions, all of which must match. What is absent counts as the empty text. */
const matchSchema = struct(
  { workflow: text, tiphys: text, argo: text, tiphysSays: text, argoSays: text },
  { fact: text },
);
const intendedSchema = struct({ matches: list(matchSchema) }, { topic: text, tiphys: text, argo: text, reason: text });

export interface Match extends Infer<typeof matchSchema> {}
export interface Intended extends Infer<typeof intendedSchema> {}

export const documentPath = join(repositoryRoot, 'docs/argo-differences.md');
const heading = '\n### ';

function readSections(): Record<string, Intended[]> {
  const yaml = readFileSync(join(import.meta.dirname, 'intended.yaml'), 'utf8');
  const { value, problems } = decode(map(list(intendedSchema)), readYaml(yaml));
  if (problems.length > 0) throw new Error(`intended.yaml: ${formatProblems(problems)}`);
  return value;
}

export function readIntended(): Intended[] {
  return Object.values(readSections()).flat();
}

/** The document as it should be. The tables are all that follows its first heading of the third level. */
export function expectedDocument(): string {
  const [prose] = readFileSync(documentPath, 'utf8').split(heading);
  const tables = Object.entries(readSections()).map(([title, rows]) => {
    const lines = rows.map(({ topic, tiphys, argo, reason }) => `| ${topic} | ${tiphys} | ${argo} | ${reason} |\n`);
    return `${heading}${title}\n\n| Topic | In Tiphys | In Argo | Why |\n|---|---|---|---|\n${lines.join('')}`;
  });
  return prose + tables.join('');
}

if (import.meta.main) writeFileSync(documentPath, expectedDocument());
