import manifest from '../../../package.json' with { type: 'json' };

/** The one version of every program, image and chart. */
export const tiphysVersion = manifest.version;

/** The answer to `--version` or `--help`, for a program that only the controller starts and that takes no flags. */
export function answerToFlags(args: readonly string[], purpose: string): string | undefined {
  if (args.includes('--version')) return tiphysVersion;
  if (!args.includes('--help') && !args.includes('-h')) return undefined;
  return `${purpose}\nThe controller starts it, and it takes no flag but --version.`;
}
