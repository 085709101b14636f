import type { ReactNode } from 'react';
import { ErrorNote } from '../ui/states.tsx';
import { ParameterFields } from './parameter-fields.tsx';
import type { FormParameter, Typed } from './parameters.ts';
import type { Shown } from './shown-spec.ts';

interface SpecFieldsProps {
  shown: Shown;
  parameters: readonly FormParameter[];
  typed: Typed;
  onChange: (typed: Typed) => void;
}

/** The parameters of what is about to be started, or why there are none to show. */
export function SpecFields({ shown: { value, error }, ...props }: SpecFieldsProps): ReactNode {
  if (!value)
    return error === undefined ? <p className="quiet">Reading its parameters…</p> : <ErrorNote error={error} />;
  return (
    <>
      <ParameterFields {...props} />
      {value.isPartial ? (
        <p className="quiet">
          You may not read the template that it refers to, so that one's parameters are not shown.
        </p>
      ) : (
        props.parameters.length === 0 && <p className="quiet">It has no parameters.</p>
      )}
    </>
  );
}
