import { Command } from '@commander-js/extra-typings';
import { contextOption, devOption, kubeconfigOption, namespaceOption } from '../options.ts';

export const why = new Command('why')
  .description('Say why a workflow failed or what it waits for, and what would repair it.')
  .argument('<workflow>')
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (name, options) => {
    const { printWhy } = await import('../requests/why.ts');
    await printWhy(name, options);
  });
