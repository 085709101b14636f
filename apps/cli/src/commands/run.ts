import { Command } from '@commander-js/extra-typings';
import {
  addAssignment,
  addWord,
  contextOption,
  devOption,
  kubeconfigOption,
  localOption,
  namespaceOption,
  parameterOption,
  refuseUnlessLocal,
  runtimeOption,
} from '../options.ts';

export const run = new Command('run')
  .description('Run a workflow or a template and show its steps; exits with 0 only if it succeeds.')
  .argument('[file...]', 'YAML or JSON with a Workflow or a template, and any other templates to apply first')
  .option('--from <kind/name>', 'run this template of the file or the cluster, such as workflowtemplate/build')
  .option('--entrypoint <template>', "start here in place of the workflow's own entrypoint")
  .addOption(parameterOption())
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .addOption(
    localOption('run it on this machine, with no cluster; further files hold its templates, ConfigMaps and Secrets'),
  )
  .addOption(runtimeOption())
  .option('--only <step>', 'with --local: run this step and no other')
  .option(
    '--input <name=value>',
    "with --only: a parameter's value, or an artifact's file; may be repeated",
    addAssignment,
  )
  .option('--mock <step>', 'with --local: let this step succeed without running; may be repeated', addWord)
  .option('--fail <step>', 'with --local: let this step fail without running; may be repeated', addWord)
  .option(
    '--output <step.name=value>',
    'with --local: mock a step, and set its output or result; may be repeated',
    addWord,
  )
  .action(async (files, options) => {
    const { local, runtime, only, input, mock, fail, output } = options;
    if (local) {
      const { runLocally } = await import('../local/run-locally.ts');
      process.exitCode = await runLocally(files, options);
      return;
    }
    refuseUnlessLocal({ runtime, only, input, mock, fail, output });
    if (files.length > 1) throw new Error('a run in a cluster takes one file. Apply the others first, or add --local.');
    if (files.length === 0 && !options.from) throw new Error('name a file, or a template with --from.');
    const { runFile } = await import('../run/run-file.ts');
    process.exitCode = await runFile(files[0], options);
  });
