import { Search, type LucideIcon } from 'lucide-react';
import { useEffect, useEffectEvent, useId, useRef, useState, type ComponentProps, type ReactNode } from 'react';

type IconButtonProps = { icon: LucideIcon; label: string } & ComponentProps<'button'>;

export function IconButton({ icon: Icon, label, ...props }: IconButtonProps): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...props}>
      <Icon />
    </button>
  );
}

/** For a button that changes something. The second click of a double click may find it with another meaning. */
export function ActionButton({ isBusy, onClick, ...props }: { isBusy: boolean } & ComponentProps<'button'>): ReactNode {
  return (
    <button
      aria-busy={isBusy}
      onClick={(event) => (event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...props}
    />
  );
}

interface CheckboxProps {
  isChecked: boolean;
  onChange: (isChecked: boolean) => void;
  children: ReactNode;
}

export function Checkbox({ isChecked, onChange, children }: CheckboxProps): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" checked={isChecked} onChange={({ target }) => onChange(target.checked)} />
      <span>{children}</span>
    </label>
  );
}

type FormProps = { onSubmit: (form: FormData) => void } & Omit<ComponentProps<'form'>, 'onSubmit'>;

export function Form({ onSubmit, ...props }: FormProps): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
      {...props}
    />
  );
}

export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }): ReactNode {
  const hintId = useId();
  return (
    <div className="field" role="group" aria-describedby={hintId}>
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}

/** Calls `act` when a key is pressed outside any text field and dialog. */
export function useKey(key: string, act: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTaken =
      event.target instanceof Element &&
      event.target.closest('input:not([type=checkbox]), textarea, select, dialog, .cm-editor');
    if (event.key !== key || isTaken || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

export function SearchBox(props: {
  label: string;
  placeholder?: string;
  value: string;
  onChange: (text: string) => void;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  useKey('/', () => input.current?.focus());
  const commit = useEffectEvent((text: string) => {
    props.onChange(text);
    setTyped(undefined);
  });
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(() => commit(typed), 200);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <label className="search">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={props.label}
        placeholder={props.placeholder ?? props.label}
        value={typed ?? props.value}
        onChange={({ target }) => setTyped(target.value)}
      />
    </label>
  );
}

interface FilterBoxProps {
  label: string;
  placeholder: string;
  value: string;
  onChange: (text: string) => void;
}

/** For text that means nothing until it is whole. It counts on Enter, or when the focus leaves. */
export function FilterBox({ label, placeholder, value, onChange }: FilterBoxProps): ReactNode {
  const commit = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.value.trim() !== value) onChange(input.value.trim());
  };
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current) input.current.value = value;
  }, [value]);
  return (
    <label className="filter-box">
      <span>{label}</span>
      <input
        ref={input}
        placeholder={placeholder}
        spellCheck={false}
        onBlur={commit}
        onKeyDown={(event) => event.key === 'Enter' && commit(event)}
      />
    </label>
  );
}
