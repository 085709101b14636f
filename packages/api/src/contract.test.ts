import { execFileSync } from 'node:child_process';
import { existsSync, globSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readProtos } from '../scripts/descriptors.ts';

const reference = join(import.meta.dirname, '../../../../shared/argo');
const hasReference = existsSync(reference);
if (!hasReference) console.warn(`${reference} is absent, so proto/ is not compared with Argo's wire format.`);

function rowsOf(file) {
  return readFileSync(join(reference, file), 'utf8').split('\n').slice(1).filter(Boolean).sort();
}

describe.runIf(hasReference)("proto/ agrees with Argo's wire format", () => {
  test('in every method and route', () => {
    const rows = readProtos().rpcs.map((rpc) =>
      [rpc.service, rpc.name, rpc.request, rpc.response, rpc.stream, rpc.route].join('\t'),
    );
    expect(rows.sort()).toEqual(rowsOf('wire-rpcs.tsv'));
  });

  test('in every field', () => {
    const { messages, enums } = readProtos();
    const rows = [...messages].flatMap(([message, { fields }]) => {
      if (fields.length === 0) return message + '\t'.repeat(6);
      return fields.map(({ number, name, type, shape, json = name, zero = 'omit', inline }) => {
        const meaningOfZero = shape || inline ? '' : zero.replace('keep', 'pointer');
        return [message, number, name, type, shape ?? 'one', inline ? '(inline)' : json, meaningOfZero].join('\t');
      });
    });
    const extensions = [
      'CronWorkflowSpec 1000 catchup bool one catchup omit',
      'FailureStrategy 1 terminateRunningPods bool one terminateRunningPods omit',
      'FailureStrategy 2 when string one when omit',
      'JSONSchema 1 value bytes one value omit',
      'Parameter 1000 schema workflow.v1alpha1.JSONSchema one schema pointer',
      'Template 1000 failureStrategy workflow.v1alpha1.FailureStrategy one failureStrategy pointer',
      'ValueFrom 1000 secretKeyRef k8s.io.api.core.v1.SecretKeySelector one secretKeyRef pointer',
    ].map((row) => `workflow.v1alpha1.${row.replaceAll(' ', '\t')}`);
    expect(rows.sort()).toEqual([...rowsOf('wire-messages.tsv'), ...extensions].sort());
    expect(Object.fromEntries(enums)).toEqual({ 'sync.SyncConfigType': ['CONFIGMAP', 'DATABASE'] });
  });
});

test('src/generated is what `npm run generate` writes', () => {
  using fresh = mkdtempDisposableSync(join(tmpdir(), 'tiphys-api-'));
  execFileSync(process.execPath, [join(import.meta.dirname, '../scripts/generate.ts'), fresh.path]);
  const committed = join(import.meta.dirname, 'generated');
  const filesIn = (cwd) => globSync('**/*.ts', { cwd }).sort();
  const differs = (file) => !readFileSync(join(fresh.path, file)).equals(readFileSync(join(committed, file)));

  expect(filesIn(committed)).toEqual(filesIn(fresh.path));
  expect(filesIn(committed).filter(differs)).toEqual([]);
});
