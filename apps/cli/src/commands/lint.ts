import { Command, Option } from '@commander-js/extra-typings';
import { contextOption, devOption, kubeconfigOption, namespaceOption } from '../options.ts';

export const lint = new Command('lint')
  .description('Check workflows and templates, without a cluster.')
  .argument('<path...>', 'YAML or JSON files, folders of them, or - for standard input')
  .option('--portable', 'also report each use of what Argo lacks')
  .addOption(
    new Option('-o, --format <format>', 'how to print the findings').choices(['text', 'json', 'sarif']).default('text'),
  )
  .addOption(
    new Option(
      '--templates <where>',
      'where else to look for a template that no file holds; ignore leaves it unchecked',
    )
      .choices(['files', 'cluster', 'ignore'])
      .default('files'),
  )
  .addOption(namespaceOption())
  .addOption(kubeconfigOption())
  .addOption(contextOption())
  .addOption(devOption())
  .action(async (paths, options) => {
    const { namespace, kubeconfig, context, dev, templates } = options;
    if (templates !== 'cluster' && (namespace ?? kubeconfig ?? context ?? dev))
      throw new Error('a cluster or a namespace is read only with --templates cluster. Add that.');
    const { lintFiles } = await import('../lint/lint-files.ts');
    process.exitCode = await lintFiles(paths, options);
  });
