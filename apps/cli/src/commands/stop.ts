import { Command } from '@commander-js/extra-typings';
import { contextOption, devOption, kubeconfigOption, namespaceOption } from '../options.ts';

export const stop = new Command('stop')
  .description('Stop a workflow, and run its exit handlers.')
  .argument('<workflow>')
  .option('--node-field-selector <selector>', 'fail only the suspended steps that match, such as displayName=approve')
  .option('--message <text>', 'the message for those steps')
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (name, { nodeFieldSelector, message, ...target }) => {
    if (message && !nodeFieldSelector)
      throw new Error('--message is for the steps that --node-field-selector matches.');
    const { ask } = await import('../requests/ask.ts');
    const result = nodeFieldSelector ? 'has had the matching steps stopped' : 'is stopping';
    await ask(name, { kind: 'stop', value: 'Stop', options: { nodeFieldSelector, message } }, target, result);
  });
