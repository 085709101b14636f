import { messageOf } from '@tiphys/core';
import { CircleAlert, Info, Lock, SearchX, type LucideIcon } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Link } from 'wouter';
import { hasStatus } from '../api/client.ts';
import type { Live } from '../api/live.ts';
import { signInPath } from '../shell/paths.ts';

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="empty loading" role="status">
      Loading…
    </div>
  );
}

export function ErrorNote({ error }: { error: unknown }): ReactNode {
  if (error === undefined) return null;
  return (
    <p className="note bad" role="alert">
      <CircleAlert /> <span>{messageOf(error)}</span>
    </p>
  );
}

export function Note({ tone = '', children }: { tone?: 'wait' | ''; children: ReactNode }): ReactNode {
  return (
    <div className={`note ${tone}`} role="status">
      <Info /> <div>{children}</div>
    </div>
  );
}

interface LoadedProps<T> {
  live: Live<T>;
  /** What the user can do about a missing right. */
  ifForbidden?: string;
  children: (value: T) => ReactNode;
}

/** Shows a value once there is one. A later failure is noted above it, since old data beats none. */
export function Loaded<T>({ live: { value, error, reload }, ifForbidden, children }: LoadedProps<T>): ReactNode {
  if (value !== undefined) {
    const outdated = hasStatus(error, 404)
      ? 'It has been deleted. This is how it was last seen.'
      : `This may be out of date. ${messageOf(error)}`;
    return (
      <>
        <ErrorNote error={error === undefined ? undefined : outdated} />
        {children(value)}
      </>
    );
  }
  if (error === undefined) return <Loading />;
  const isForbidden = hasStatus(error, 403);
  const [icon, title] = isForbidden
    ? [Lock, 'You may not see this']
    : hasStatus(error, 404)
      ? [SearchX, 'Not found']
      : [CircleAlert, 'This could not be loaded'];
  return (
    <Empty icon={icon} title={title}>
      <p role="alert">{messageOf(error)}</p>
      {isForbidden && ifForbidden && <p>{ifForbidden}</p>}
      <div className="row">
        <button onClick={reload}>Try again</button>
        {hasStatus(error, 404) && (
          <Link className="button" href="/">
            Go to the workflows
          </Link>
        )}
        {isForbidden && (
          <Link className="button" href={signInPath()}>
            Sign in as somebody else
          </Link>
        )}
      </div>
    </Empty>
  );
}

/** One object that cannot be drawn must not blank the whole UI. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children;
    return (
      <Empty icon={CircleAlert} title="This could not be shown">
        <p role="alert">{messageOf(this.state.error)}</p>
        <button onClick={() => location.reload()}>Reload the page</button>
      </Empty>
    );
  }
}
