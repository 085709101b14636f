import { delimiter } from 'node:path';
import { cacheFolder, repositoryRoot } from '@tiphys/scripts';
import { program, type Program } from '../support/programs.ts';

const isOurs = (folder: string): boolean => folder.startsWith(cacheFolder) || folder.startsWith(repositoryRoot);
const inherited = Object.keys(process.env).filter((name) =>
  /^(npm_(package|lifecycle|execpath|command|config_user)|pnpm_|NODE_PATH|INIT_CWD)/.test(name),
);

/** A program as a user runs it: with the machine's own Node and npm, and nothing that the project has fetched. */
export function asUser(command: string, env: NodeJS.ProcessEnv = {}): Program {
  return program(command, [], {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    PATH: process.env.PATH?.split(delimiter)
      .filter((folder) => !isOurs(folder))
      .join(delimiter),
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_update_notifier: 'false',
    ...env,
  });
}
