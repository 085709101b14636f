import { Command } from '@commander-js/extra-typings';
import { runtimeOption } from '../options.ts';

export const test = new Command('test')
  .description('Run the cases of *.test.yaml files, without a cluster.')
  .argument('[path...]', 'test files, or folders to find them in', ['.'])
  .option('--update', 'write the snapshots of pods')
  .option('--watch', 'run them again whenever a file changes')
  .option('--coverage', 'print the steps and the branches of when that no case reaches')
  .option('--junit <file>', 'write the results as JUnit XML too')
  .addOption(runtimeOption())
  .action(async (paths, options) => {
    const { testFiles } = await import('../cases/test-files.ts');
    process.exitCode = await testFiles(paths, options);
  });
