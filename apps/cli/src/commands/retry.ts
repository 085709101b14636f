import { Command } from '@commander-js/extra-typings';
import { contextOption, devOption, kubeconfigOption, namespaceOption, parameterOption } from '../options.ts';

export const retry = new Command('retry')
  .description('Run the failed steps of a workflow again, and what depends on them.')
  .argument('<workflow>')
  .addOption(parameterOption())
  .option('--restart-successful', 'also run again the steps that --node-field-selector matches')
  .option('--node-field-selector <selector>', 'such as displayName=compile')
  .option('--dry-run', 'print which steps would run again and which pods would go, and change nothing')
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (name, { parameter: parameters, restartSuccessful, nodeFieldSelector, dryRun, ...target }) => {
    if (Boolean(restartSuccessful) !== Boolean(nodeFieldSelector)) {
      throw new Error('--restart-successful and --node-field-selector work only together. Give both or neither.');
    }
    const options = { parameters, restartSuccessful, nodeFieldSelector };
    if (dryRun) {
      const { printRetryPreview } = await import('../requests/preview-retry.ts');
      return printRetryPreview(name, options, target);
    }
    const { ask } = await import('../requests/ask.ts');
    await ask(name, { kind: 'retry', options }, target, 'runs again');
  });
