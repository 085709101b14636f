/**
 * Workflows whose steps report to the ledger as `WORKFLOW.STEP`, and wait there for their gates.
 * The ledger's address is the workflow parameter `ledger`.
 */

export interface Step {
  name: string;
  template: object;
}

/** A workflow that runs the steps one after the other. */
export function sequence(name: string, steps: (Step | Step[])[], spec: object = {}) {
  const groups = steps.map((group) => [group].flat());
  const main = { name: 'main', steps: groups.map((group) => group.map((step) => ({ ...step, template: step.name }))) };
  const templates = groups.flat().map((step) => ({ name: step.name, ...step.template }));
  return { metadata: { name }, spec: { entrypoint: 'main', templates: [main, ...templates], ...spec } };
}

function passage(step: string, gate: string): string {
  return `{{workflow.parameters.ledger}}/pass/${gate}/{{workflow.name}}.${step}`;
}

/** It exits with 0 when it is told to stop, which must not pass for success. */
function calling(url: string, more: object = {}) {
  return {
    image: 'busybox',
    command: ['sh', '-c', `trap 'exit 0' TERM; wget -qO /tmp/reply ${url} & wait $!`],
    ...more,
  };
}

export function pod(name: string, gate = 'open', container: object = {}): Step {
  return { name, template: { container: calling(passage(name, gate), container) } };
}

/** Gives the step an executor, which returns the ledger's reply as the output `reply`. */
export function withOutput(step: Step): Step {
  const outputs = { parameters: [{ name: 'reply', valueFrom: { path: '/tmp/reply' } }] };
  return { ...step, template: { ...step.template, outputs } };
}

/** Its first attempt, `NAME0`, is held for ever. Its second, `NAME1`, passes. */
export function retriedPod(name: string): Step {
  const container = calling(passage(`${name}{{retries}}`, `{{=retries == '0' ? 'never' : 'open'}}`));
  return { name, template: { retryStrategy: { limit: 1, retryPolicy: 'OnError' }, container } };
}

export function http(name: string, gate: string): Step {
  return { name, template: { http: { url: passage(name, gate), timeoutSeconds: 3600 } } };
}

/** Creates a ConfigMap with a generated name and the labels `gate` and `by`, and waits for it to have `data.open`. */
export function resource(name: string, gate: string): Step {
  const metadata = { generateName: 'gate-', labels: { gate, by: `{{workflow.name}}.${name}` } };
  const manifest = JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata });
  return { name, template: { resource: { action: 'create', manifest, successCondition: 'data.open' } } };
}

export function suspend(name: string): Step {
  return { name, template: { suspend: {} } };
}
