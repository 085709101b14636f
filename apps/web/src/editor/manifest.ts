import type { ProblemList } from '@tiphys/api';
import {
  formatProblem,
  isBigNumber,
  isRecord,
  readManifests,
  YamlError,
  type KubernetesObject,
  type Manifest,
  type Position,
} from '@tiphys/core';
import { stringify } from 'yaml';
import { hasStatus, post, route } from '../api/client.ts';

export interface Finding extends Position {
  severity: 'error' | 'warning';
  message: string;
}

/** Text that kubectl reads as the same object, less what Kubernetes keeps for itself. */
export function toYaml({ apiVersion, kind, metadata, ...rest }: KubernetesObject): string {
  const { managedFields: _, ...shown } = metadata;
  return valueAsYaml({ apiVersion, kind, metadata: shown, ...rest });
}

export function valueAsYaml(json: unknown): string {
  const exact = (_key: unknown, value: unknown): unknown => (isBigNumber(value) ? BigInt(value.rawJSON) : value);
  const options = { compat: 'yaml-1.1', lineWidth: 0, aliasDuplicateObjects: false };
  return stringify(json, exact, options);
}

/** The one object in a text. Throws `YamlError`. */
export function readObject(text: string): { manifest: Manifest; object: KubernetesObject } {
  const [manifest, second] = readManifests(text);
  if (!manifest) throw new YamlError('there is no document yet', { line: 1, column: 1 });
  if (second) throw new YamlError('a second document starts here. Submit one at a time.', second.locate([]));
  const value: unknown = manifest.value;
  if (!isRecord(value)) throw new YamlError('this is not a Kubernetes object', manifest.locate([]));
  const object = { ...value, metadata: value.metadata ?? {} } as KubernetesObject;
  return { manifest, object };
}

/** The one object in a text, unless it has none or is not YAML. */
export function objectIn(text: string): KubernetesObject | undefined {
  try {
    return readObject(text).object;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

/** The server finds the problems, since it can read the templates that are referred to. Their places are found here. */
export async function findingsIn(text: string, namespace: string, signal: AbortSignal): Promise<Finding[]> {
  try {
    const { object, manifest } = readObject(text);
    const path = route`api/v1/problems/${object.metadata.namespace ?? (namespace || 'default')}`;
    const { problems } = await post<ProblemList>(path, object, { signal }).catch((error: Error): ProblemList => {
      if (!hasStatus(error, 400)) throw error;
      return { problems: [{ kind: 'error', path: [], message: error.message }] };
    });
    const findings = [
      ...problems.map((problem): Finding => {
        const severity = problem.kind === 'error' ? 'error' : 'warning';
        return { ...manifest.locate(problem.path), severity, message: formatProblem(problem) };
      }),
      ...manifest.repeatedKeys.map(({ key, position }): Finding => {
        return {
          ...position,
          severity: 'warning',
          message: `the key "${key}" appears twice, and only the last counts`,
        };
      }),
    ];
    return findings.sort((a, b) => a.line - b.line || a.column - b.column);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    return [{ ...error.position, severity: 'error', message: error.reason }];
  }
}
