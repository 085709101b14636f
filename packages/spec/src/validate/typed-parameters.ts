import { limits, type Arguments, type Parameter, type Template } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import { schemaFault, valueFault } from '../parameter-schema.ts';
import type { Place } from './place.ts';
import { each } from './rules.ts';

/** Checks the schemas of one workflow, and the values that are written for them. Compiling one takes time, so it counts them. */
export class TypedParameters {
  readonly #seen = new Set<string>();
  #characters = 0;

  /** Parameters as they are declared or passed. */
  check(values: Arguments | undefined, place: Place): void {
    for (const [parameter, at] of each(values?.parameters, place.at('parameters'))) {
      const { schema, value, valueFrom } = parameter;
      if (!schema || !this.#admits(parameter, at)) continue;
      const fault = schemaFault(schema);
      if (fault) at.at('schema').error(fault);
      else {
        checkValue(parameter, value, at.at('value'));
        checkValue(parameter, parameter.default, at.at('default'));
        checkValue(parameter, valueFrom?.default, at.at('valueFrom', 'default'));
      }
    }
  }

  /** The arguments of a call, against the schemas of its template's inputs. */
  checkCall({ inputs }: Template, args: Arguments | undefined, place: Place): void {
    for (const input of inputs?.parameters ?? []) {
      if (!input.schema || !this.#admits(input, place) || schemaFault(input.schema)) continue;
      checkValue(input, args?.parameters?.find(({ name }) => name === input.name)?.value, place);
    }
  }

  #admits({ schema }: Parameter, place: Place): boolean {
    const text = JSON.stringify(schema);
    if (!this.#seen.has(text)) this.#characters += text.length;
    if (this.#seen.add(text).size <= limits.schemas && this.#characters <= limits.schemaText) return true;
    const limit = `${limits.schemas} different schemas, of ${limits.schemaText / 1024} KiB together`;
    place.error(`a workflow may have at most ${limit}. Use fewer or smaller ones.`);
    return false;
  }
}

/** One with a tag is checked when it is known. */
function checkValue(parameter: Parameter, value: string | undefined, place: Place): void {
  const fault = value !== undefined && !hasTags(value) && valueFault(parameter, value);
  if (fault) place.error(fault);
}
