// Containers that will never run their command. Nothing in the pod can notice, so the others would wait for ever.
import { parseTime, type Pod } from '@tiphys/core';
import { paths } from '@tiphys/step-protocol';
import { exitMessage, statusesOf, waitingMessage, type Termination } from './container-states.ts';
import { literal, type Draft } from './draft.ts';
import { factsOf } from './facts.ts';

/**
 * What the kubelet tries again for ever, although only the pod's spec and its image are at fault. A missing image,
 * Secret or ConfigMap is not among them: it may yet be provided.
 */
const finalRefusals: Readonly<Record<string, RegExp>> = {
  InvalidImageName: /^/,
  CreateContainerConfigError:
    /runAsNonRoot|breaks non-root policy|must not contain '\.\.'|must not be an absolute path/,
  CreateContainerError:
    /no command specified|executable file .*not found|no (users|groups) found|unable to find (user|group)|invalid UTF-8/,
};
const startFailures = new Set(['StartError', 'ContainerCannotRun', 'ContainerStatusUnknown']);
/** What runc, crun and the launcher itself leave in the log when the launcher cannot begin. */
const launchFailure = new RegExp(`exec .{0,20}${paths.launcher}|exec user process caused|tiphys: cannot announce`);
/** The launcher is built for another processor, which the executor is about to report. */
const misfit = /exec format error/i;
/** Times have whole seconds, so a container that failed at once may seem to have run this long. */
const instantMs = 2000;
const doubtMs = 30_000;

/**
 * Has each launcher put a newline in its termination message as it begins. Where that is missing, the kubelet fills in
 * the end of the log, with the runtime's error. Gives the names of those containers.
 */
export function markLaunchers({ mains, sidecars }: Draft): string[] {
  const marked = [...mains, ...sidecars].filter(
    ({ command, terminationMessagePolicy }) =>
      command?.[0] === paths.launcher && terminationMessagePolicy !== 'FallbackToLogsOnError',
  );
  for (const container of marked) {
    const path = literal(container.terminationMessagePath || paths.terminationMessage);
    container.command = container.command?.toSpliced(container.command.indexOf('--'), 0, '--mark', path);
    container.terminationMessagePolicy = 'FallbackToLogsOnError';
  }
  return marked.map(({ name }) => name);
}

/** The words by which a message is known to say that the launcher could not begin. */
export function launchTroubleIn(message: string): string | undefined {
  return [launchFailure, misfit].flatMap((pattern) => pattern.exec(message)?.[0] ?? []).join(': ') || undefined;
}

/** Why the kubelet will never create a container that the step needs. */
export function refusalOf(pod: Pod): string | undefined {
  const { mains, sidecars, executors, plugins } = factsOf(pod);
  const inits = pod.spec?.initContainers?.map(({ name }) => name) ?? [];
  const statuses = statusesOf(pod);
  const refused = [...inits, ...executors, ...plugins, ...mains, ...sidecars].find((name) => {
    const { reason = '', message = '' } = statuses.get(name)?.state?.waiting ?? {};
    return Object.hasOwn(finalRefusals, reason) && finalRefusals[reason]?.test(message);
  });
  return refused && `${refused}: ${waitingMessage(statuses.get(refused))}`;
}

/** Whether the runtime could not start the container's first process. */
export function failedToStart({ reason = '', message = '', exitCode }: Termination, isWrapped: boolean): boolean {
  if (isWrapped && misfit.test(message)) return false;
  return startFailures.has(reason) || (isWrapped && exitCode !== 0 && launchFailure.test(message));
}

/** A launcher that may never have begun, and when the executor has had time enough to say otherwise. */
export function doubtfulStart(pod: Pod): { message: string; until: number } | undefined {
  const { mains, sidecars, executors, marked = [] } = factsOf(pod);
  const statuses = statusesOf(pod);
  const executorStart = parseTime(statuses.get(executors.at(-1) ?? '')?.state?.running?.startedAt);
  if (executorStart === undefined) return undefined;
  const endOf = (name: string): Termination | undefined => statuses.get(name)?.state?.terminated;

  for (const name of [...mains, ...sidecars]) {
    const ended = endOf(name);
    if (!ended?.exitCode) continue;
    const endedAt = parseTime(ended.finishedAt) ?? 0;
    // Without a mark this is a guess, so it is made only when no command is left that a stop would cut short.
    const isSuspect = marked.includes(name)
      ? !ended.message
      : mains.includes(name) && mains.every(endOf) && endedAt - (parseTime(ended.startedAt) ?? 0) <= instantMs;
    const { reason = '', message = '' } = ended;
    if (isSuspect || startFailures.has(reason) || launchFailure.test(message))
      return { message: `${name}: ${exitMessage(ended)}`, until: Math.max(endedAt, executorStart) + doubtMs };
  }
  return undefined;
}
