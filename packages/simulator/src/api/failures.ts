import { KubeError, type Resource } from '@tiphys/kube';

export function notFound({ plural }: Resource, name: string | undefined): KubeError {
  return new KubeError({ code: 404, reason: 'NotFound', message: `${plural} "${name}" not found` });
}

export function alreadyExists({ plural }: Resource, name: string | undefined): KubeError {
  return new KubeError({ code: 409, reason: 'AlreadyExists', message: `${plural} "${name}" already exists` });
}

export function conflict(cause: string): KubeError {
  return new KubeError({ code: 409, reason: 'Conflict', message: `Operation cannot be fulfilled: ${cause}` });
}

export function invalid(message: string): KubeError {
  return new KubeError({ code: 422, reason: 'Invalid', message });
}

export function expired(): KubeError {
  return new KubeError({ code: 410, reason: 'Expired', message: 'too old resource version' });
}

export function unreachable(): KubeError {
  return new KubeError({ code: 0, reason: 'Unreachable', message: 'the connection was reset' });
}
