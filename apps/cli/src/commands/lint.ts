import { Command } from '@commander-js/extra-typings';

export const lint = new Command('lint')
  .description('Check workflows and templates, without a cluster.')
  .argument('<file...>', 'YAML or JSON files, with those of the templates that they refer to')
  .option('--portable', 'also report each use of what Argo lacks')
  .action(async (files, options) => {
    const { lintFiles } = await import('../lint/lint-files.ts');
    process.exitCode = await lintFiles(files, options);
  });
