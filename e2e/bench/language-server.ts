import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { repeat, seconds, type Benchmark, type Measurement } from './harness/benchmark.ts';

const count = 143;
const taskOf = (index: number): string => `
        - name: task-${index}
          depends: task-${Math.max(index - 1, 0)}
          template: step-${index}
          arguments:
            parameters:
              - { name: text, value: '{{tasks.task-${Math.max(index - 1, 0)}.outputs.result}}' }`;
const templateOf = (index: number): string => `
  - name: step-${index}
    inputs:
      parameters:
        - name: text
    container:
      image: busybox
      command: [echo]
      args: ['{{inputs.parameters.text}}']`;
const indexes = Array.from({ length: count }, (_, index) => index + 1);
const text = `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: { name: large }
spec:
  entrypoint: main
  templates:
  - name: main
    dag:
      tasks:
        - { name: task-0, inline: { container: { image: busybox } } }${indexes.map(taskOf).join('')}${indexes.map(templateOf).join('')}
`;

export default {
  description: `\`tiphys lsp\`: from an edit of ${text.split('\n').length} lines to each kind of answer`,
  async run() {
    const server = spawn(process.execPath, [join(repositoryRoot, 'apps/cli/src/main.ts'), 'lsp', '--stdio']);
    using _ = { [Symbol.dispose]: () => server.kill() };
    const client = createProtocolConnection(server.stdout, server.stdin);
    let checked = Promise.withResolvers<{ diagnostics: unknown[] }>();
    client.onNotification('textDocument/publishDiagnostics', (found: { diagnostics: unknown[] }) =>
      checked.resolve(found),
    );
    client.listen();
    await client.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    const uri = 'untitled:large.yaml';
    let version = 0;
    await client.sendNotification('textDocument/didOpen', { textDocument: { uri, languageId: 'yaml', version, text } });
    if ((await checked.promise).diagnostics.length > 0) throw new Error('The workflow has findings.');

    const before = text.slice(0, text.lastIndexOf('{{tasks.') + '{{tasks.'.length).split('\n');
    const position = { line: before.length - 1, character: before.at(-1)?.length };
    const request = { textDocument: { uri }, position, newName: 'other', context: { includeDeclaration: true } };
    const measurements: Measurement[] = [];
    for (const name of ['findings', 'completion', 'hover', 'definition', 'references', 'rename']) {
      const samples = await repeat(9, async () => {
        checked = Promise.withResolvers();
        const took = await seconds(async () => {
          const contentChanges = [{ text: `${text}# ${++version}` }];
          await client.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
          const answer: unknown = await (name === 'findings'
            ? checked.promise
            : client.sendRequest(`textDocument/${name}`, request));
          if (Object.keys(answer ?? {}).length === 0) throw new Error(`There is no answer to ${name}.`);
        });
        await checked.promise;
        return took * 1000;
      });
      measurements.push({ name, unit: 'ms', samples, target: { atMost: 100 } });
    }
    return measurements;
  },
} satisfies Benchmark;
