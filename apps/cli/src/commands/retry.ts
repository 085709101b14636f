import { Command } from '@commander-js/extra-typings';
import {
  contextOption,
  devOption,
  dryRunOption,
  kubeconfigOption,
  localOption,
  namespaceOption,
  refuseUnlessLocal,
  runtimeOption,
  parameterOption,
  selectorOption,
} from '../options.ts';

export const retry = new Command('retry')
  .description('Run the failed steps of a workflow again, and what depends on them. It may still be running.')
  .argument('[workflow]', 'with --local, the latest run unless one is named')
  .argument('[step]', 'only this step, by the name that `plan` gives it')
  .addOption(parameterOption())
  .addOption(selectorOption())
  .option('--restart-successful', 'run the chosen steps again whatever their phase, beside all that failed')
  .option('--refresh-templates', "use today's WorkflowTemplates for all that has yet to run")
  .addOption(dryRunOption())
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .addOption(localOption('go on with a run of `run --local`, as its files now read').conflicts(['dryRun', 'namespace']))
  .addOption(runtimeOption())
  .action(async (name, step, { parameter, restartSuccessful, nodeFieldSelector, refreshTemplates, ...rest }) => {
    if (restartSuccessful && !step && !nodeFieldSelector)
      throw new Error('--restart-successful needs a step, or --node-field-selector.');
    const options = { parameters: parameter, restartSuccessful, nodeFieldSelector, refreshTemplates };
    if (rest.local) {
      const { retryLocally } = await import('../local/retry-locally.ts');
      process.exitCode = await retryLocally(name, step, options, rest.runtime);
      return;
    }
    refuseUnlessLocal({ runtime: rest.runtime });
    if (!name) throw new Error('name the workflow.');
    const { ask } = await import('../requests/ask.ts');
    await ask(name, { kind: 'retry', options }, { ...rest, step }, 'runs again');
  });
