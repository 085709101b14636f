import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import { codeBlocks, fileNameOf } from '@tiphys/scripts/manual';
import { describe, expect, test } from 'vitest';
import { agentRights, allNodes, executorRights, phasesOf, tiphys, useSandbox } from '../support/index.ts';

const jobs = { apiGroups: ['batch'], resources: ['jobs'], verbs: ['create', 'get', 'list', 'watch'] };
const sandbox = useSandbox('manual', { rights: [...executorRights, ...agentRights, jobs] });

const submitted = /Submitted workflow (\S+)/;

describe('the examples', () => {
  /** What a step prints when the example is run as its first lines say. */
  const printing = {
    approval: ['deploy', 'deployed'],
    backfill: ['load(3:04)', 'loaded 2031-07-04'],
    'call-an-api': ['deploy', 'deploying v2.1'],
    ci: ['test', 'hello'],
    dag: ['publish', 'publishing tiphys'],
    etl: ['load', '{"GR": 17, "FR": 5}'],
    'fan-out': ['add', '55'],
    'map-reduce': ['reduce', '6 words'],
    matrix: ['report', 'the matrix has run'],
    'one-pod': ['WF', 'app'],
    'quality-gate': ['quarantine', 'held back: 2 rows lack a value'],
    retry: ['roll-out', 'rolled out'],
    'roll-back': ['roll-back', 'rolled back'],
    sweep: ['choose', 'the best rate is 0.4'],
    template: ['WF', 'hello, Jason'],
    'test-service': ['test', 'healthy'],
  };
  const checks = {
    async 'cached-features'(workflow) {
      expect(await sandbox.logs(workflow, 'WF')).toBe('features of orders-v1\n');
      expect(allNodes(await runExample('cached-features'))).toMatchObject([{ memoizationStatus: { hit: true } }]);
    },
    job: ({ status, metadata }) => expect(status.nodes[metadata.name].outputs.parameters[0].value).toMatch(/^migrate-/),
    'more-memory': (workflow) =>
      expect(Object.values(phasesOf(workflow)).toSorted()).toEqual(['Failed', 'Succeeded', 'Succeeded']),
    'train-until': (workflow) =>
      expect(
        allNodes(workflow)
          .flatMap(({ outputs }) => outputs?.result ?? [])
          .toSorted(),
      ).toEqual(['10', '20']),
  };
  const names = Object.keys({ ...printing, ...checks }).toSorted();

  async function runExample(name) {
    const [, args] = /^#   tiphys (run .*)$/m.exec(
      await readFile(join(repositoryRoot, `examples/${name}.yaml`), 'utf8'),
    );
    const running = tiphys.start([...args.split(' '), '-n', sandbox.name]);
    const [, workflow] = await running.printed(submitted);
    if (name === 'approval') {
      await sandbox.waitForNode(workflow, 'approve', 'Running');
      await sandbox.argo(['resume', workflow]);
    }
    await running.ended;
    return sandbox.completed(workflow);
  }

  test('are all here', async () => {
    expect(
      (await readdir(join(repositoryRoot, 'examples'))).map((file) => file.replace('.yaml', '')).toSorted(),
    ).toEqual(names);
  });

  test.for(names)('%s', async (name) => {
    const workflow = await runExample(name);
    expect(workflow.status.phase).toBe(name === 'retry' ? 'Failed' : 'Succeeded');
    if (checks[name]) return checks[name](workflow);
    const [step, text] = printing[name];
    expect((await sandbox.logs(workflow, step)).trim()).toBe(text);
  });
});

/** A block that names itself as a file is run by its page's commands. */
const standalone = codeBlocks().filter((block) => /^kind: Workflow$/m.test(block.text) && !fileNameOf(block));

test.for(standalone)('the workflow in $page, line $line, succeeds', async ({ text }) =>
  expect((await sandbox.run(text)).status.phase).toBe('Succeeded'),
);
