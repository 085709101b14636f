import { decode, readYaml, workflowSpecSchema } from '@tiphys/core';

const text = { name: 'text', default: '' };

/** Templates that every test may call. */
const stock = [
  { name: 'ok', container: { image: 'busybox', command: ['true'] } },
  {
    name: 'say',
    inputs: { parameters: [text] },
    container: { image: 'busybox', command: ['echo', '{{inputs.parameters.text}}'] },
    outputs: { parameters: [{ name: 'text', valueFrom: { path: '/text' } }] },
  },
];

/** `spec` is YAML. Its field `main` is the template of the entry point. */
export function workflowOf(spec: string, metadata: object = { generateName: 'wf-' }): any {
  const { main, templates = [], ...rest } = readYaml(spec) as any;
  const whole = { entrypoint: 'main', ...rest, templates: [{ name: 'main', ...main }, ...templates, ...stock] };
  const { value, problems } = decode(workflowSpecSchema, whole);
  if (problems.length > 0) throw new Error(JSON.stringify(problems));
  return { metadata, spec: value };
}

export const noFiles = { config: {}, getTemplate: () => undefined, getConfigMap: () => undefined };
