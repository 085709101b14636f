import type { RequestOptions, Workflow } from '@tiphys/core';
import { previewRequest } from '@tiphys/plan';
import { wholeOf } from '../cluster/chunks.ts';
import { digitOf } from '../cluster/ledger.ts';
import { History, keyOf, type Entry } from '../oracle/history.ts';
import { interpret } from '../oracle/interpreter.ts';
import type { Call, Program } from '../oracle/program.ts';
import type { Simulation } from '../simulation.ts';

/**
 * The preview of a retry names just the steps that the oracle runs if all of them succeed. It may name fewer only if
 * it says so, and only if an output or a cache can decide. `rewound` is what the retry leaves of the workflow.
 */
export function checkPreview(
  simulation: Simulation,
  completed: Workflow,
  options: RequestOptions<'retry'>,
  program: Program,
  rewound: History,
): void {
  const { name: workflowName = '' } = completed.metadata;
  // Without the database, a preview can neither choose a step in a chunk nor take its decisions again.
  const needsChunks = options.restartSuccessful || options.parameters?.length;
  const { steps, undecided } = previewRequest(
    needsChunks ? wholeOf(completed) : completed,
    { kind: 'retry', options: { ...options, refreshTemplates: false } },
    simulation.timeline.now,
  );
  const promised = new Set(steps.map((step) => keyOf(step.slice(workflowName.length))));
  const expected = new Set<string>();
  const phase = interpret(program, new History(rewound), {
    // Whether a retry makes up for a hook that a stop prevented is left open.
    seen: (name) => (promised.has(keyOf(name)) ? { phase: 'Succeeded' } : undefined),
    execute: (call) => {
      expected.add(keyOf(call.name).replace(/\(0\)$/, ''));
      return succeed(call);
    },
  });
  const mayBeOpen =
    phase !== 'Succeeded' || /"when":"[^"]*(outputs|inputs)|"memoize":/.test(JSON.stringify(program.spec));
  const faults = [
    ...[...promised.difference(expected)].map((step) => `promises ${step}, which does not run`),
    ...(undecided.length > 0 ? [] : [...expected.difference(promised)].map((step) => `leaves out ${step}`)),
    ...(mayBeOpen ? [] : undecided.map((step) => `cannot tell of ${step}, though no decision reads an output`)),
  ];
  if (faults.length > 0) simulation.violate('preview', `the preview for ${workflowName} ${faults.join('; ')}`);
}

export function succeed({ template, inputs }: Call): Entry {
  const hasOutput = template.outputs ?? template.http;
  return { phase: 'Succeeded', output: hasOutput && String(digitOf(template.name ?? '', inputs.in ?? '')) };
}
