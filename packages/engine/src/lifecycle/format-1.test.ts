// Each sample is what the engine of commit 45d00fd had stored in the middle of a run, with its pods, and how it went on
// to end that run. They are never made again.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { play } from '../testing/stage.ts';

const folder = new URL('../testing/format-1/', import.meta.url);

test.each(readdirSync(folder))('%s ends as it did on the release', (name) => {
  const { stored, ends } = JSON.parse(readFileSync(new URL(name, folder), 'utf8'));
  expect(stored.workflow.status.phase).toBe('Running');
  const { status, phases, started, nodes } = play('{}', { stored });
  const outputs = nodes.flatMap((node) => node.outputs?.parameters?.map(({ value }) => [node.name, value]) ?? []);
  expect({ phase: status.phase, phases, started, outputs: Object.fromEntries(outputs) }).toEqual(ends);
});
