import type { ReactNode } from 'react';
import { Field } from '../ui/controls.tsx';
import { canShow, controlOf } from './controls-of.ts';
import type { FormParameter, Typed } from './parameters.ts';

interface ParameterFieldsProps {
  parameters: readonly FormParameter[];
  typed: Typed;
  /** They will not be sent, so they may stay empty. */
  areUnused?: boolean;
  onChange: (typed: Typed) => void;
}

export function ParameterFields({ parameters, typed, areUnused, onChange }: ParameterFieldsProps): ReactNode {
  return parameters.map((parameter) => {
    const { name, holds, offered, source, isSecret } = parameter;
    const control = controlOf(parameter);
    const { choices, input, hint } = control;
    function change({ target: { value } }: { target: { value: string } }): void {
      const next = new Map(typed).set(name, value);
      // An empty field shows the source again, so that is what counts.
      if (source && value === '') next.delete(name);
      onChange(next);
    }
    const props = {
      'aria-label': name,
      value: typed.get(name) ?? holds ?? offered ?? '',
      required: !areUnused && (holds ?? offered ?? source) === undefined,
      onChange: change,
    };
    const placeholder = source && `From ${source}`;
    return (
      <Field key={name} label={name} hint={hint}>
        {isSecret ? (
          <input aria-label={name} readOnly value={placeholder} />
        ) : choices?.length ? (
          <select {...props}>
            {source && <option value="">{placeholder}</option>}
            {!source && !choices.includes(props.value) && (
              <option value={props.value}>{props.value || 'Choose…'}</option>
            )}
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {choice}
              </option>
            ))}
          </select>
        ) : canShow(control, holds ?? offered ?? '') ? (
          <input {...props} {...input} required={props.required || (!areUnused && !source)} placeholder={placeholder} />
        ) : (
          // A text area, since an input would drop the line breaks of a value.
          <textarea {...props} rows={1} spellCheck={false} placeholder={placeholder} />
        )}
      </Field>
    );
  });
}
