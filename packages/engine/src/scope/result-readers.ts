import type { Template } from '@tiphys/core';

// Matches a use of a step's outputs that may be its `result`. The name is captured when it is written out.
const resultReference =
  /(?:steps|tasks)(?:\.([\w-]{1,256})|\[\\?['"]([\w-]{1,256})\\?['"]\]|\[[^\]]{1,256}\]|\.[\w-]{0,256}\{\{[^}]{1,256}\}\}[\w-]{0,256})\??\.outputs(?!\??\.(?:parameters|artifacts))/g;
const anyStep = '*';
const readResults = new WeakMap<Template, Set<string>>();

/** Whether a template reads the `outputs.result` of one of its steps. Capturing it costs that step a wrapper. */
export function readsResultOf(template: Template, stepName: string): boolean {
  let names = readResults.get(template);
  if (!names) {
    const matches = JSON.stringify(template).matchAll(resultReference);
    names = new Set(matches.map(([, dotted, quoted]) => dotted ?? quoted ?? anyStep));
    readResults.set(template, names);
  }
  return names.has(stepName) || names.has(anyStep);
}
