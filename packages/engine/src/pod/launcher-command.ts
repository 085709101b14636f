import type { Container } from '@tiphys/core';
import { faultExitCode, paths } from '@tiphys/step-protocol';
import { literal } from './draft.ts';

/** Puts the launcher, with these options, in front of the container's command. */
export function launch(container: Container, options: string[], { virtual }: { virtual: boolean }): void {
  const state = paths.stateOf(container.name);
  const launcher = virtual ? ['/bin/sh', '-c', copyAndRun(state), 'sh'] : [paths.launcher];
  const own = [...launcher, '--state', state, ...options, '--'];
  container.command = [...own.map(literal), ...(container.command ?? [])];
}

/** A virtual node may ignore a volume's file mode, so the image's shell makes an executable copy. */
function copyAndRun(state: string): string {
  const copy = `${state}.launcher`;
  const record = `${faultExitCode} fault\\nthe image's /bin/sh could not make an executable copy of the launcher`;
  return [
    `cp ${paths.launcher} ${copy} && chmod 755 ${copy} && [ -x ${copy} ] && exec ${copy} "$@"`,
    `printf "${record}" >${state}.exit`,
    `exit ${faultExitCode}`,
  ].join('; ');
}
