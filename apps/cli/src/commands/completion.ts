import { Argument, Command } from '@commander-js/extra-typings';
import { completionScript, shells } from '../completion.ts';

export const completion = new Command('completion')
  .description('Print the script that completes commands and flags in a shell.')
  .addArgument(new Argument('<shell>').choices(shells))
  .action((shell, _, { parent }) => console.log(completionScript(shell, parent?.commands ?? [])));
