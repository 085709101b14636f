// A secret parameter goes through a survey as a text that names its Secret.
import { secretMarkerPrefix, secretOf, type Parameter } from '@tiphys/core';

/** Undefined for a parameter that is no secret. */
export function secretText(parameter: Parameter | undefined): string | undefined {
  const name = parameter && secretOf(parameter)?.name;
  return name && `${secretMarkerPrefix}${name}_`;
}

export function secretNamesIn(value: unknown): Set<string> {
  const found = JSON.stringify(value).matchAll(new RegExp(`${secretMarkerPrefix}([-.a-z0-9]+)_`, 'g'));
  return new Set(found.map(([, name = '']) => name));
}
