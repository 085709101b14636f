import module from 'node:module';
import { Command } from '@commander-js/extra-typings';
import { tiphysVersion } from '@tiphys/core/version';
import { hasCurrentNode } from '@tiphys/scripts/node';
import { commands, reachesCluster } from './commands/index.ts';
import { goOnWithCurrentNode } from './current-node.ts';
import { describeFailure } from './failure.ts';

// What the commands load is compiled once and not at every start.
if (hasCurrentNode) module.enableCompileCache();

const program = new Command('tiphys')
  .description('Run workflows on Kubernetes.')
  .version(tiphysVersion, '--version')
  .showHelpAfterError('Add --help to see the usage.');

for (const command of commands) program.addCommand(command.copyInheritedSettings(program));

program.hook('preAction', async (_, command) => {
  if (!hasCurrentNode && reachesCluster(command)) await goOnWithCurrentNode(command.name());
});

// A reader such as `head` may leave early, or the terminal may close, which is not a failure of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(`tiphys: ${describeFailure(error)}\n`);
  process.exitCode = 1;
}
