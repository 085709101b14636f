import { useEffect, useId, useRef, type ReactNode } from 'react';
import { useAction } from '../api/action.ts';
import { Form } from './controls.tsx';
import { ErrorNote } from './states.tsx';

interface DialogProps {
  title: string;
  /** The label of the button that does it. */
  verb: string;
  isDestructive?: boolean;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before an action. If that fails, the dialog stays with what was typed and says why. */
export function Dialog({ title, verb, isDestructive, onConfirm, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const action = useAction();
  useEffect(() => dialog.current?.showModal(), []);
  // Closing the element itself gives the focus back to whatever opened it.
  const close = (): void => dialog.current?.close();
  return (
    <dialog ref={dialog} className="card" aria-labelledby={titleId} onClose={onClose}>
      <Form onSubmit={() => action.run(() => onConfirm().then(close))}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <ErrorNote error={action.error} />
        <div className="row end">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button className={isDestructive ? 'danger' : 'primary'} aria-busy={action.isBusy}>
            {verb}
          </button>
        </div>
      </Form>
    </dialog>
  );
}
