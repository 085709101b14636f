import { Command } from '@commander-js/extra-typings';
import {
  contextOption,
  devOption,
  dryRunOption,
  kubeconfigOption,
  namespaceOption,
  outputOption,
  selectorOption,
} from '../options.ts';

export const skip = new Command('skip')
  .description('Count a failed, waiting or running step as succeeded, and let the workflow go on.')
  .argument('<workflow>')
  .argument('[step]', 'by the name that `plan` gives it')
  .addOption(outputOption())
  .addOption(selectorOption())
  .option('--message <text>', 'why; it is shown on the step')
  .addOption(dryRunOption())
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (name, step, { output, nodeFieldSelector, message, ...rest }) => {
    if (!step && !nodeFieldSelector) throw new Error('name a step, or give --node-field-selector.');
    const { ask, valuesOf } = await import('../requests/ask.ts');
    const options = { nodeFieldSelector, message, outputParameters: valuesOf(output) };
    await ask(name, { kind: 'skip', options }, { ...rest, step }, 'goes on');
  });
