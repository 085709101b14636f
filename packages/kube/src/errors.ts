/** The `Status` object in which the API server describes a failure. */
export interface FailureStatus {
  /** The HTTP status, or 0 when no reply came. */
  code: number;
  /** Such as `NotFound` or `Conflict`. Where no reply came it is `Unreachable` or `Timeout`. */
  reason?: string;
  message: string;
  details?: {
    name?: string;
    kind?: string;
    retryAfterSeconds?: number;
    causes?: { reason?: string; message?: string; field?: string }[];
  };
}

export class KubeError extends Error {
  override readonly name = 'KubeError';
  readonly code: number;
  readonly reason: string;
  readonly details: FailureStatus['details'];

  constructor(status: FailureStatus, options?: ErrorOptions) {
    super(status.message, options);
    this.code = status.code;
    this.reason = status.reason ?? '';
    this.details = status.details;
  }
}

function hasCode(error: unknown, ...codes: number[]): error is KubeError {
  return error instanceof KubeError && codes.includes(error.code);
}

export const isNotFound = (error: unknown): boolean => hasCode(error, 404);
export const isUnauthorized = (error: unknown): boolean => hasCode(error, 401);
export const isForbidden = (error: unknown): boolean => hasCode(error, 403);
export const isAlreadyExists = (error: unknown): boolean => hasCode(error, 409) && error.reason === 'AlreadyExists';
export const isOverQuota = (error: unknown): boolean =>
  hasCode(error, 403) && /exceeded quota|status unknown for quota/.test(error.message);
/** A stale `resourceVersion` or a failed precondition. */
export const isConflict = (error: unknown): boolean => hasCode(error, 409) && error.reason !== 'AlreadyExists';
/** The request itself is wrong, so sending it again cannot help. */
export const isInvalid = (error: unknown): boolean => hasCode(error, 400, 413, 422);
/** The version to watch from, or the token to continue a list with, is too old. */
export const isExpired = (error: unknown): boolean => hasCode(error, 410);
/** The same request may well succeed later: no reply, throttling or a fault in the server. */
export const isTransient = (error: unknown): boolean => hasCode(error, 0, 408, 429, 500, 502, 503, 504);
/** The connection could not be made, or broke. */
export const isUnreachable = (error: unknown): boolean => hasCode(error, 0) && error.reason === 'Unreachable';

/** How long the server asked us to stay away, or 0. */
export function retryAfterMs(error: unknown): number {
  return error instanceof KubeError ? (error.details?.retryAfterSeconds ?? 0) * 1000 : 0;
}

/** The call's result, or undefined if its object does not exist. */
export async function unlessNotFound<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}
