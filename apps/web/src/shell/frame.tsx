import type { ReactNode } from 'react';
import { Redirect, useLocation } from 'wouter';
import { call, hasStatus } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { useSignedOut } from '../api/signed-out.ts';
import { ErrorBoundary, Loaded } from '../ui/states.tsx';
import { signInPath } from './paths.ts';
import { SessionContext, type Session } from './session.ts';
import { SignInAgain } from './sign-in.tsx';
import { TopBar } from './top-bar.tsx';

async function readSession(signal: AbortSignal): Promise<Session> {
  const [user, info] = await Promise.all([call('GetUserInfo', {}, signal), call('GetInfo', {}, signal)]);
  return { user, info };
}

/** What surrounds every page that needs a user. */
export function Frame({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  const live = useLive('session', once(readSession));
  const isSignedOut = useSignedOut();
  if (!live.value && hasStatus(live.error, 401)) return <Redirect replace to={signInPath()} />;
  return (
    <Loaded live={live}>
      {(session) => (
        <SessionContext value={session}>
          <button className="skip" onClick={() => document.querySelector('main')?.focus()}>
            Skip to the content
          </button>
          <TopBar path={path} />
          {isSignedOut && <SignInAgain onSignedIn={live.reload} />}
          <main tabIndex={-1}>
            <ErrorBoundary key={path}>{children}</ErrorBoundary>
          </main>
        </SessionContext>
      )}
    </Loaded>
  );
}
