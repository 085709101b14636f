import { expect, test } from 'vitest';
import { endOf, fromFile, sh, single } from '../steps/templates.ts';
import { useSandbox } from '../support/index.ts';

// There is no Windows node. The API server checks a pod that says that it is for Windows all the same.
const sandbox = useSandbox('windows');
const windows = { nodeSelector: { 'kubernetes.io/os': 'windows' }, podSpecPatch: 'os: {name: windows}' };

test("a plain step's pod is accepted, and waits for its node", async () => {
  const workflow = await sandbox.submit(
    single({ script: { image: 'nanoserver', command: ['cmd'], source: 'echo hello' } }, windows),
  );
  await sandbox.waitFor(workflow, ({ status }) => JSON.stringify(status?.nodes ?? {}).includes('Unschedulable'));
  expect(await sandbox.pods(workflow)).toMatchObject([{ spec: { os: { name: 'windows' } } }]);
});

test('a step with outputs ends at once, with the cause', async () => {
  const workflow = await sandbox.run(
    single({ container: sh('true'), outputs: { parameters: [fromFile('a', '/a')] } }, windows),
  );
  expect([endOf(workflow), await sandbox.pods(workflow)]).toEqual([
    expect.stringMatching(/^Error: .*does not run on Windows/),
    [],
  ]);
});

test("a Windows workflow's HTTP step runs on Linux", async () => {
  const http = { url: 'https://kubernetes.default.svc/version', insecureSkipVerify: true, successCondition: 'true' };
  expect(endOf(await sandbox.run(single({ http }, windows)))).toBe('Succeeded');
});
