import { Command } from '@commander-js/extra-typings';
import { contextOption, devOption, kubeconfigOption, namespaceOption, parameterOption } from '../options.ts';

export const run = new Command('run')
  .description('Run a workflow or a template and show its steps; exits with 0 only if it succeeds.')
  .argument('[file]', 'YAML or JSON with a Workflow or a template, and any other templates to apply first')
  .option('--from <kind/name>', 'run this template of the file or the cluster, such as workflowtemplate/build')
  .option('--entrypoint <template>', "start here in place of the workflow's own entrypoint")
  .addOption(parameterOption())
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (file, options) => {
    if (!file && !options.from) throw new Error('name a file, or a template with --from.');
    const { runFile } = await import('../run/run-file.ts');
    process.exitCode = await runFile(file, options);
  });
