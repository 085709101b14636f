import { Command } from '@commander-js/extra-typings';
import { contextOption, devOption, dryRunOption, kubeconfigOption, namespaceOption } from '../options.ts';

export const terminate = new Command('terminate')
  .description('Stop a workflow at once, without its exit handlers.')
  .argument('<workflow>')
  .addOption(dryRunOption())
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (name, target) => {
    const { ask } = await import('../requests/ask.ts');
    await ask(name, { kind: 'stop', value: 'Terminate', options: {} }, target, 'is terminating');
  });
