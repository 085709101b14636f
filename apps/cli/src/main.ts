import { enableCompileCache } from 'node:module';
import { Command } from '@commander-js/extra-typings';
import { tiphysVersion } from '@tiphys/core/version';
import { commands } from './commands/index.ts';
import { describeFailure } from './failure.ts';

// What the commands load is compiled once and not at every start.
enableCompileCache();

const program = new Command('tiphys')
  .description('Run workflows on Kubernetes.')
  .version(tiphysVersion, '--version')
  .showHelpAfterError('Add --help to see the usage.');

for (const command of commands) program.addCommand(command.copyInheritedSettings(program));

// A reader such as `head` may leave early, which is not a failure of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(`tiphys: ${describeFailure(error)}\n`);
  process.exitCode = 1;
}
