import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { attempts } from './attempts.ts';
import { completion } from './completion.ts';
import { down } from './down.ts';
import { env } from './env.ts';
import { lint } from './lint.ts';
import { load } from './load.ts';
import { lsp } from './lsp.ts';
import { plan } from './plan.ts';
import { rbac } from './rbac.ts';
import { resume } from './resume.ts';
import { retry } from './retry.ts';
import { run } from './run.ts';
import { schema } from './schema.ts';
import { skip } from './skip.ts';
import { stop } from './stop.ts';
import { terminate } from './terminate.ts';
import { test } from './test.ts';
import { up } from './up.ts';
import { why } from './why.ts';

/** Every command, in the order that help lists them. Each loads what it needs inside its action, so start-up is quick. */
export const commands: CommandUnknownOpts[] = [
  run,
  lint,
  plan,
  test,
  rbac,
  why,
  retry,
  skip,
  resume,
  stop,
  terminate,
  attempts,
  up,
  down,
  env,
  load,
  schema,
  lsp,
  completion,
];

const offlineCommands: CommandUnknownOpts[] = [lint, plan, test, rbac, schema, lsp, completion];

export function reachesCluster(command: CommandUnknownOpts): boolean {
  return !offlineCommands.includes(command) || command.getOptionValue('templates') === 'cluster';
}
