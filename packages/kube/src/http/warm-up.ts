import type { Clock } from '../clock.ts';
import { isForbidden, isUnreachable, KubeError } from '../errors.ts';

/** Longer than a watch waits between tries, so that a process with a watch always knows of a restart. */
const warmUpMs = 30_000;
const refusedByAuthorizer = /User "[^"]*" cannot /;
const refusedByIdleAdmission = 'not yet ready to handle request';

/**
 * An API server that has just started takes requests before it has read its roles, and answers them with 403. Such a
 * refusal looks like any other, so all that come soon after the server was out of reach count as transient.
 */
export class WarmUp {
  readonly #clock: Clock;
  #unreachableAt = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Takes note of a failed request, and returns the error that its caller is to get. */
  judge(error: KubeError): KubeError {
    const now = this.#clock.monotonic();
    if (isUnreachable(error)) this.#unreachableAt = now;
    if (!isForbidden(error)) return error;

    const isInDoubt = now - this.#unreachableAt < warmUpMs && refusedByAuthorizer.test(error.message);
    if (!isInDoubt && !error.message.includes(refusedByIdleAdmission)) return error;
    const message = `The Kubernetes API may still be starting: ${error.message}`;
    return new KubeError({ code: 503, reason: 'ServiceUnavailable', message }, { cause: error });
  }
}
