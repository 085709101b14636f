import { Command } from '@commander-js/extra-typings';
import { parameterOption } from '../options.ts';

export const rbac = new Command('rbac')
  .description("Print the smallest Role and binding that a workflow's service account needs, without a cluster.")
  .argument('<file...>', 'YAML or JSON with the workflow, and the templates and CRDs that it uses')
  .addOption(parameterOption())
  .option('-n, --namespace <name>', "the workflow's namespace (default: the file's, or else kubectl's choice)")
  .action(async (files, options) => {
    const { printRights } = await import('../offline/rbac-files.ts');
    await printRights(files, options);
  });
