import type { CommandUnknownOpts } from '@commander-js/extra-typings';
import { down } from './down.ts';
import { env } from './env.ts';
import { load } from './load.ts';
import { up } from './up.ts';

/** Every command, in the order that help lists them. Each loads what it needs inside its action, so start-up is quick. */
export const commands: CommandUnknownOpts[] = [up, down, env, load];
