import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { useAction } from '../api/action.ts';
import { ActionButton, Form } from './controls.tsx';
import { ErrorNote } from './states.tsx';
import { useUnsaved } from './unsaved.ts';

interface DialogProps {
  title: string;
  /** The label of the button that does it. Without one, the dialog only shows something. */
  verb?: string;
  isDestructive?: boolean;
  isWide?: boolean;
  /** There is nothing to confirm, or not yet. */
  isIdle?: boolean;
  onConfirm?: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/**
 * Asks before an action. If that fails, the dialog stays with what was typed and says why. A request that has been sent
 * cannot be called off, so the dialog cannot be closed meanwhile.
 */
export function Dialog({
  title,
  verb,
  isDestructive,
  isWide,
  isIdle,
  onConfirm,
  onClose,
  children,
}: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const { isBusy, error, run } = useAction();
  const [hasText, setHasText] = useState(false);
  useUnsaved(() => hasText && !isBusy);
  useEffect(() => dialog.current?.showModal(), []);
  // Closing the element itself gives the focus back to whatever opened it.
  const close = (): void => dialog.current?.close();
  const ignoresEscape = isBusy || hasText;
  return (
    <dialog
      ref={dialog}
      className={isWide ? 'card wide' : 'card'}
      aria-labelledby={titleId}
      closedby={ignoresEscape ? 'none' : undefined}
      onCancel={(event) => ignoresEscape && event.preventDefault()}
      onClose={onClose}
    >
      <Form
        onSubmit={() => onConfirm && !isIdle && run(() => onConfirm().then(close))}
        onInput={({ target }) =>
          (target as Element).matches('textarea, [type=number], [type=email]') && setHasText(true)
        }
      >
        <h2 id={titleId}>{title}</h2>
        <fieldset className="stack" disabled={isBusy}>
          {children}
        </fieldset>
        <ErrorNote error={error} />
        <div className="row end">
          {isBusy && (
            <span className="quiet" role="status">
              Sent. Waiting for the answer…
            </span>
          )}
          <button type="button" disabled={isBusy} onClick={close}>
            {verb && error === undefined ? 'Cancel' : 'Close'}
          </button>
          {verb && (
            <ActionButton className={isDestructive ? 'danger' : 'primary'} isBusy={isBusy} aria-disabled={isIdle}>
              {verb}
            </ActionButton>
          )}
        </div>
      </Form>
    </dialog>
  );
}
