import { Command } from '@commander-js/extra-typings';
import { contextOption, kubeconfigOption, namespaceOption, parameterOption } from '../options.ts';

export const run = new Command('run')
  .description('Run the workflow in a file and show its steps; exits with 0 only if it succeeds.')
  .argument('<file>', 'YAML or JSON with a Workflow, and any templates to apply first')
  .addOption(parameterOption())
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .action(async (file, options) => {
    const { runFile } = await import('../run/run-file.ts');
    process.exitCode = await runFile(file, options);
  });
