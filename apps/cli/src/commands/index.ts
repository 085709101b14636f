import type { CommandUnknownOpts } from '@commander-js/extra-typings';

/** Every command, in the order that help lists them. Each loads what it needs inside its action, so start-up is quick. */
export const commands: CommandUnknownOpts[] = [];
