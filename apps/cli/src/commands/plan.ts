import { Command, Option } from '@commander-js/extra-typings';
import { addWord, parameterOption } from '../options.ts';

export const plan = new Command('plan')
  .description('Print the steps that a workflow would run, without a cluster.')
  .argument('<file...>', 'YAML or JSON with the workflow, and the templates and ConfigMaps that it uses')
  .addOption(parameterOption())
  .option('--fail <step>', 'let this step fail; may be repeated', addWord)
  .option('--output <step.name=value>', "set a step's output parameter, result or exitCode; may be repeated", addWord)
  .option('--pods', 'print the pods of the steps too')
  .addOption(
    new Option('-o, --format <format>', 'mermaid and svg draw the graph')
      .choices(['tree', 'json', 'mermaid', 'svg'])
      .default('tree'),
  )
  .option('-n, --namespace <name>', "the workflow's namespace (default: the file's, or else unknown)")
  .action(async (files, options) => {
    const { planFiles } = await import('../offline/plan-files.ts');
    process.exitCode = await planFiles(files, options);
  });
