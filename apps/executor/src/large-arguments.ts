import { readFile } from 'node:fs/promises';
import { paths, type ExecutorStep } from '@tiphys/step-protocol';
import { secretsOf } from './secrets.ts';
import { publish } from './shared-folder.ts';

/** Linux refuses an argument of this size, counting its NUL. */
const tooLarge = 128 * 1024;

/** Writes the files from which launchers read their arguments. As in Argo, one that is too large becomes `@FILE`. */
export async function handOverArguments(step: ExecutorStep): Promise<void> {
  for (const { container, file } of step.argumentFiles) {
    const state = paths.stateOf(container);
    const given = secretsOf(step).fill(JSON.parse(await readFile(file, 'utf8')) as string[]);
    const passed = await Promise.all(
      given.map(async (argument, index) => {
        if (Buffer.byteLength(argument) < tooLarge) {
          // A NUL would end the argument there, and make another of the rest.
          if (!argument.includes('\0')) return argument;
          throw new Error(`args[${index}] of ${container} has a NUL, which no argument can. Pass it as an artifact.`);
        }
        await publish(`${state}.argo_arg_${index}.txt`, argument);
        return `@${state}.argo_arg_${index}.txt`;
      }),
    );
    await publish(`${state}.arguments`, passed.map((argument) => `${argument}\0`).join(''));
  }
}
