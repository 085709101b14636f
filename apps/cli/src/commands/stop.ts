import { Command } from '@commander-js/extra-typings';
import { contextOption, devOption, dryRunOption, kubeconfigOption, namespaceOption } from '../options.ts';

export const stop = new Command('stop')
  .description('Stop a workflow and run its exit handlers, or fail one of its steps.')
  .argument('<workflow>')
  .argument('[step]', 'only this running or waiting step, by the name that `plan` gives it')
  .option('--node-field-selector <selector>', 'fail only the suspended steps that match, such as displayName=approve')
  .option('--running', 'also stop the running steps that --node-field-selector matches')
  .option('--message <text>', 'the message for those steps')
  .addOption(dryRunOption())
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (name, step, { nodeFieldSelector, message, running, ...rest }) => {
    const isOfSteps = Boolean(step ?? nodeFieldSelector);
    if ((message ?? running) && !isOfSteps)
      throw new Error(`--${message ? 'message' : 'running'} is for the steps that --node-field-selector matches.`);
    const { ask } = await import('../requests/ask.ts');
    const options = { nodeFieldSelector, message, running: step ? true : running };
    const result = isOfSteps ? 'has had the matching steps stopped' : 'is stopping';
    await ask(name, { kind: 'stop', value: 'Stop', options }, { ...rest, step }, result);
  });
