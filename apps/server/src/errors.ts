import { MessageError } from '@tiphys/api';
import { ArtifactError, ArtifactNotFoundError, ArtifactRefusedError } from '@tiphys/artifacts';
import { ArtifactLocationError, AssignmentError, DatabaseError, SelectorError } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import { KubeError, type Logger } from '@tiphys/kube';

/** Each gRPC status that the API uses, with its HTTP counterpart. */
const statuses = {
  Canceled: { code: 1, httpStatus: 408 },
  InvalidArgument: { code: 3, httpStatus: 400 },
  DeadlineExceeded: { code: 4, httpStatus: 504 },
  NotFound: { code: 5, httpStatus: 404 },
  AlreadyExists: { code: 6, httpStatus: 409 },
  PermissionDenied: { code: 7, httpStatus: 403 },
  ResourceExhausted: { code: 8, httpStatus: 429 },
  Aborted: { code: 10, httpStatus: 409 },
  OutOfRange: { code: 11, httpStatus: 400 },
  Unimplemented: { code: 12, httpStatus: 501 },
  Internal: { code: 13, httpStatus: 500 },
  Unavailable: { code: 14, httpStatus: 503 },
  Unauthenticated: { code: 16, httpStatus: 401 },
};

export type Status = keyof typeof statuses;

/** A failure whose message is meant for the caller. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly code: number;
  readonly httpStatus: number;

  constructor(status: Status, message: string, httpStatus = statuses[status].httpStatus) {
    super(message);
    this.code = statuses[status].code;
    this.httpStatus = httpStatus;
  }
}

export function invalid(message: string): ApiError {
  return new ApiError('InvalidArgument', message);
}

export function required<T>(field: string, value: T | undefined): T {
  if (value === undefined) throw invalid(`${field} is required`);
  return value;
}

const kubernetesStatuses: Record<number, Status> = {
  0: 'Unavailable',
  400: 'InvalidArgument',
  401: 'Unauthenticated',
  403: 'PermissionDenied',
  404: 'NotFound',
  // Argo's clients take any conflict for this.
  409: 'AlreadyExists',
  410: 'OutOfRange',
  413: 'InvalidArgument',
  422: 'InvalidArgument',
  429: 'ResourceExhausted',
  503: 'Unavailable',
  504: 'DeadlineExceeded',
};

const faultsOfTheCaller = [MessageError, SelectorError, AssignmentError, ArtifactLocationError, StepError];

/** What to tell the caller. An error that nobody expected goes to the log, and its text stays there. */
export function asApiError(error: unknown, logger: Logger, operation: string): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof KubeError) return new ApiError(kubernetesStatuses[error.code] ?? 'Internal', error.message);
  if (error instanceof DatabaseError) {
    logger.warn({ cause: error.message, operation }, 'A call failed');
    return new ApiError('Unavailable', "The database is not available. The server's log has the cause.");
  }
  if (error instanceof ArtifactRefusedError) return new ApiError('PermissionDenied', error.message);
  if (error instanceof ArtifactError) {
    return new ApiError(error instanceof ArtifactNotFoundError ? 'NotFound' : 'Internal', error.message);
  }
  if (error instanceof Error && faultsOfTheCaller.some((kind) => error instanceof kind)) return invalid(error.message);
  if (error instanceof Error && error.name === 'AbortError') return new ApiError('Canceled', 'The call was canceled.');
  logger.error({ err: error, operation }, 'A call failed');
  return new ApiError('Internal', `${operation} failed unexpectedly. The server's log has the cause.`);
}
