import { Command } from '@commander-js/extra-typings';
import { contextOption, devOption, kubeconfigOption, namespaceOption } from '../options.ts';

export const attempts = new Command('attempts')
  .description('Show the attempts that retries and skips have superseded, and the requests made of a workflow.')
  .argument('<workflow>')
  .argument('[step]', 'only those of this step, by the name that `plan` gives it')
  .option('--logs', "also print the end of each attempt's log")
  .option('--controller-namespace <name>', 'where the logs are kept', 'argo')
  .option('--json', 'print all as JSON')
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (name, step, options) => {
    const { printAttempts } = await import('../requests/attempts.ts');
    await printAttempts(name, step, options);
  });
