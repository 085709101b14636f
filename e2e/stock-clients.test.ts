import { podName } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { allNodes, examplePath, useSandbox } from './support/index.ts';

/** For each example, how many pods it runs and one line that they print. */
const examples = [
  { name: 'hello-world', pods: 1, line: 'hello world' },
  { name: 'arguments-parameters', pods: 1, line: 'hello world' },
  { name: 'steps', pods: 3, line: 'hello2b' },
  { name: 'dag-diamond', pods: 4, line: 'D' },
  { name: 'dag-diamond-steps', pods: 12, line: 'D3' },
  { name: 'dag-multiroot', pods: 4, line: 'D' },
  { name: 'dag-nested', pods: 16, line: 'DD' },
  { name: 'dag-targets', pods: 3, line: 'E' },
];
const fileOf = (name) => examplePath(`${name}.yaml`);
const escaped = (text) => text.replaceAll(/[()[\].]/g, String.raw`\$&`);

describe('with no server', () => {
  const sandbox = useSandbox('clients', { rights: [] });

  test.for(examples)('kubectl creates $name, waits for it and lists it', async ({ name: example, pods }) => {
    const name = await sandbox.kubectl(['create', '-f', fileOf(example), '-o=jsonpath={.metadata.name}']);
    const { status } = await sandbox.completed(name);
    expect(status).toMatchObject({ phase: 'Succeeded', progress: `${pods}/${pods}` });
    await sandbox.kubectl(['wait', '--for=condition=Completed', `wf/${name}`]);
    expect(await sandbox.kubectl(['get', 'wf', name])).toMatch(new RegExp(`${name} +Succeeded`));
  });

  test.for(examples)(
    'argo submits $name, and shows it in watch, get, list and logs',
    async ({ name: example, pods, line }) => {
      const name = (await sandbox.argo(['submit', fileOf(example), '-o=name'])).trim();
      const watched = await sandbox.argo(['watch', name]);
      expect(watched.slice(watched.lastIndexOf('Name:'))).toMatch(/Status: +Succeeded/);

      const workflow = await sandbox.completed(name);
      const shown = await sandbox.argo(['get', name, '--no-color']);
      expect(shown).toMatch(new RegExp(`Progress: +${pods}/${pods}`));
      const podNodes = allNodes(workflow).filter(({ type }) => type === 'Pod');
      expect(podNodes).toHaveLength(pods);
      for (const node of podNodes) {
        expect(shown).toMatch(
          new RegExp(`✔ ${escaped(node.displayName)} +${node.templateName} +${podName(workflow, node)} `),
        );
      }
      const realPods = (await sandbox.pods(name)).map(({ metadata }) => metadata.name);
      expect(realPods.toSorted()).toEqual(podNodes.map((node) => podName(workflow, node)).toSorted());

      expect(await sandbox.argo(['list', '--completed', '--status=Succeeded'])).toMatch(
        new RegExp(`${name} +Succeeded`),
      );
      const logs = await sandbox.argo(['logs', name, '--no-color']);
      expect(logs.trimEnd().split('\n')).toHaveLength(pods);
      expect(logs).toMatch(new RegExp(`^${name}[\\w-]*: ${line}$`, 'm'));
    },
  );

  test.for([1, 2, 3])('argo submit --log shows the log of a step that ends at once (%d)', async () => {
    expect(await sandbox.argo(['submit', '--log', fileOf('hello-world')])).toContain('hello world');
  });
});
