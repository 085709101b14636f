import { InvalidArgumentError, Option } from '@commander-js/extra-typings';

// Options that several commands share. A command holds on to its options, so each gets new ones.

export const namespaceOption = (): Option<'-n, --namespace <name>'> =>
  new Option('-n, --namespace <name>', "the namespace (default: the context's)");

export const kubeconfigOption = (): Option<'--kubeconfig <file>'> =>
  new Option('--kubeconfig <file>', 'use this kubeconfig in place of KUBECONFIG or ~/.kube/config');

export const contextOption = (): Option<'--context <name>'> =>
  new Option('--context <name>', 'use this context of your kubeconfig in place of the current one');

export const devOption = (): Option<'--dev'> =>
  new Option('--dev', 'use the development cluster').conflicts(['kubeconfig', 'context']);

export const parameterOption = (): Option<'-p, --parameter <name=value>', undefined, undefined, string[]> =>
  new Option('-p, --parameter <name=value>', 'set a workflow parameter; may be repeated').argParser(addAssignment);

export const selectorOption = (): Option<'--node-field-selector <selector>'> =>
  new Option('--node-field-selector <selector>', 'choose steps by their fields, such as templateName=test');

export const outputOption = (): Option<'-o, --output <name=value>', undefined, undefined, string[]> =>
  new Option('-o, --output <name=value>', "give the step's output parameter; may be repeated").argParser(addAssignment);

export const dryRunOption = (): Option<'--dry-run'> =>
  new Option('--dry-run', 'print what would happen, and change nothing');

export const localOption = (description: string): Option<'--local'> =>
  new Option('--local', description).conflicts(['kubeconfig', 'context', 'dev']);

export const runtimeOption = (): Option<
  '--runtime <name>',
  undefined,
  undefined,
  undefined,
  false,
  'docker' | 'podman' | 'host'
> =>
  new Option('--runtime <name>', 'what runs steps on this machine (default: docker, or else podman)').choices([
    'docker',
    'podman',
    'host',
  ] as const);

/** Throws for an option that only a local run acts on. */
export function refuseUnlessLocal(options: Record<string, unknown>): void {
  const [name] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (name) throw new Error(`--${name} is for a run on this machine. Add --local.`);
}

export function addWord(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function addAssignment(text: string, earlier: string[] = []): string[] {
  if (text.indexOf('=') < 1) throw new InvalidArgumentError('Write it as name=value.');
  return [...earlier, text];
}
