/** Safe to print: it holds no credential, and no `cause` in which an SDK might have left one. */
export class ArtifactError extends Error {
  override readonly name: string = 'ArtifactError';
}

/** The store answered, and has nothing at that key. It is the only failure that `optional` forgives. */
export class ArtifactNotFoundError extends ArtifactError {
  override readonly name = 'ArtifactNotFoundError';
}

/** One file was wanted, and the artifact is a folder or an archive of more. */
export class SeveralFilesError extends ArtifactError {
  override readonly name = 'SeveralFilesError';
}

/** A `Guard` does not allow what the location needs. */
export class ArtifactRefusedError extends ArtifactError {
  override readonly name = 'ArtifactRefusedError';
}

/** Not an ArtifactNotFoundError: `optional` must not hide a mistake in the repository's settings. */
export class MissingBucketError extends Error {
  override readonly name = 'MissingBucketError';
  constructor(noun = 'bucket', remedy = 'check its name') {
    super(`the ${noun} does not exist. Create it, or ${remedy}.`);
  }
}

/** A failure that may pass by itself. */
export class TransientError extends Error {
  override readonly name = 'TransientError';
}

export class AccessDeniedError extends Error {
  override readonly name = 'AccessDeniedError';
}

/** A plugin lacks the call. */
export class UnimplementedError extends Error {
  override readonly name = 'UnimplementedError';
}

/** A field of whatever was thrown. */
export function fieldOf(error: unknown, name: string): unknown {
  return typeof error === 'object' && error !== null ? Reflect.get(error, name) : undefined;
}

const transientCodes = new Set<unknown>([
  'EAI_AGAIN',
  'ECONNABORTED',
  'ECONNREFUSED',
  'ECONNRESET',
  'EHOSTUNREACH',
  'ENETUNREACH',
  'EPIPE',
  'ETIMEDOUT',
  'ERR_STREAM_PREMATURE_CLOSE',
]);

export function isTransient(error: unknown): boolean {
  return error instanceof TransientError || transientCodes.has(fieldOf(error, 'code'));
}

/** The error that an HTTP status stands for. */
export function errorForStatus(status: number, message: string): Error {
  if (status === 404) return new ArtifactNotFoundError(`not found (${message})`);
  if (status === 401 || status === 403)
    return new AccessDeniedError(`access denied (${message}). Check the credentials.`);
  return [408, 429, 500, 502, 503, 504].includes(status) ? new TransientError(message) : new Error(message);
}

export function causeOf(error: unknown): string {
  // Node reports a host with several addresses as an AggregateError with no message of its own.
  if (error instanceof AggregateError && !error.message) return error.errors.map(causeOf).join(', ');
  return error instanceof Error ? error.message : String(error);
}

/** Undefined in place of a file system's "no such file". */
export async function unlessMissing<T>(result: Promise<T>): Promise<T | undefined> {
  try {
    return await result;
  } catch (error) {
    if (fieldOf(error, 'code') === 'ENOENT') return undefined;
    throw error;
  }
}

/** Undefined in place of a store's "not found". */
export function unlessNotFound<T>(result: Promise<T>): Promise<T | undefined> {
  return unless(ArtifactNotFoundError, result);
}

/** Undefined in place of a store's refusal. */
export function unlessDenied<T>(result: Promise<T>): Promise<T | undefined> {
  return unless(AccessDeniedError, result);
}

export async function unless<T>(kind: new () => Error, result: Promise<T>): Promise<T | undefined> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof kind) return undefined;
    throw error;
  }
}
