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

export const resume = new Command('resume')
  .description('Let a suspended workflow go on, with its suspend steps and those at a breakpoint.')
  .argument('<workflow>')
  .argument('[step]', 'only this step, by the name that `plan` gives it')
  .addOption(outputOption())
  .addOption(selectorOption())
  .addOption(dryRunOption())
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (name, step, { output, nodeFieldSelector, ...rest }) => {
    const { ask, valuesOf } = await import('../requests/ask.ts');
    const options = { nodeFieldSelector, outputParameters: valuesOf(output) };
    await ask(name, { kind: 'resume', options }, { ...rest, step }, 'goes on');
  });
