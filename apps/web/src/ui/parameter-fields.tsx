import type { Parameter } from '@tiphys/core';
import type { ReactNode } from 'react';
import { Field } from './controls.tsx';

/** What the user has typed, by parameter. One that is not here keeps its own value. */
export type Typed = ReadonlyMap<string, string>;

export function assignmentsOf(typed: Typed): string[] {
  return Array.from(typed, ([name, value]) => `${name}=${value}`);
}

interface ParameterFieldsProps {
  parameters: readonly Parameter[];
  typed: Typed;
  onChange: (typed: Typed) => void;
}

export function ParameterFields({ parameters, typed, onChange }: ParameterFieldsProps): ReactNode {
  return parameters.map(({ name, value, default: fallback, valueFrom, enum: choices, description }) => {
    const own = value ?? fallback;
    const source = valueFrom?.configMapKeyRef;
    const props = {
      'aria-label': name,
      value: typed.get(name) ?? own ?? '',
      required: own === undefined && !source,
      onChange: (event: { target: { value: string } }) => onChange(new Map(typed).set(name, event.target.value)),
    };
    return (
      <Field key={name} label={name} hint={description}>
        {choices?.length ? (
          <select {...props}>
            {!choices.includes(props.value) && <option value={props.value}>{props.value || 'Choose…'}</option>}
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {choice}
              </option>
            ))}
          </select>
        ) : (
          // A text area, since an input would drop the line breaks of a value.
          <textarea {...props} rows={1} spellCheck={false} placeholder={source && `From ConfigMap ${source.name}`} />
        )}
      </Field>
    );
  });
}
