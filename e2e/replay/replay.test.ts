import { globSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { findingsIn } from '../../apps/cli/src/lint/findings.ts';
import { plansOf } from '../../apps/cli/src/offline/plan-files.ts';
import { casePath } from '../support/cases.ts';
import { allNodes } from '../support/nodes.ts';
import { phasesByName } from '../support/plans.ts';
import { cases, example, planOf, recordings } from './examples.ts';

const recorded = recordings();

test('every example has a recording, unless its steps depend on a cache', () => {
  const missing = cases.filter(([file]) => !recorded.has(file) && !example(file).includes('memoize:'));
  expect(missing, 'Run `TIPHYS_E2E_RECORD=1 npm test -- e2e argo-examples`.').toEqual([]);
});

test.for(cases.filter(([file]) => recorded.has(file)))(
  '%s ends as %s, with the nodes that it had on pods',
  ([file, phase]) => {
    const { fail, output, phases } = recorded.get(file);
    const workflow = planOf(file, { fail, output });
    expect([workflow.status.phase, phasesByName(workflow)]).toEqual([phase, phases]);
  },
);

test.for(globSync(casePath('as-on-argo/*')).map((file) => [basename(file), file]))(
  '%s passes lint, and no step of its plan is refused',
  ([, file]) => {
    const sources = [{ file, text: readFileSync(file, 'utf8') }];
    expect(findingsIn(sources)).toEqual([]);
    const nodes = plansOf(sources, {}).plans.flatMap(({ workflow }) => allNodes(workflow));
    expect(nodes).not.toEqual([]);
    expect(nodes.filter(({ phase }) => phase === 'Error')).toEqual([]);
  },
);
