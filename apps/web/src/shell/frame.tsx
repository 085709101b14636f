import { Compass, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useAction } from '../api/action.ts';
import { call, post } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { IconButton } from '../ui/controls.tsx';
import { ErrorBoundary, ErrorNote, Loaded } from '../ui/states.tsx';
import { ConfiguredLinks } from './configured-links.tsx';
import { listPath } from './paths.ts';
import { forgetNamespace, SessionContext, useSession, usualNamespace, type Session } from './session.ts';
import { ThemeSwitch } from './theme.tsx';

const clusterSection = 'cluster-workflow-templates';
const sections = [
  ['workflows', 'Workflows'],
  ['workflow-templates', 'Templates'],
  [clusterSection, 'Cluster templates'],
  ['cron-workflows', 'Schedules'],
] as const;

async function readSession(signal: AbortSignal): Promise<Session> {
  const [user, info] = await Promise.all([call('GetUserInfo', {}, signal), call('GetInfo', {}, signal)]);
  return { user, info };
}

/** What surrounds every page that needs a user. */
export function Frame({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  return (
    <Loaded live={useLive('session', once(readSession))}>
      {(session) => (
        <SessionContext value={session}>
          <button className="skip" onClick={() => document.querySelector('main')?.focus()}>
            Skip to the content
          </button>
          <TopBar path={path} />
          <main tabIndex={-1}>
            <ErrorBoundary key={path}>{children}</ErrorBoundary>
          </main>
        </SessionContext>
      )}
    </Loaded>
  );
}

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <Compass /> Tiphys
    </span>
  );
}

function TopBar({ path }: { path: string }): ReactNode {
  const session = useSession();
  const { user, info } = session;
  const [, section, inPath] = path.split('/');
  const isNamespaced = (name?: string): boolean => name !== clusterSection && sections.some(([each]) => each === name);
  const namespace = isNamespaced(section) ? inPath : usualNamespace(session);
  const [, navigate] = useLocation();
  const action = useAction();
  async function signOut(): Promise<void> {
    await post('logout', {});
    forgetNamespace();
    navigate('/login');
  }
  return (
    <>
      <header className="top-bar" style={{ borderTopColor: info.navColor }}>
        <Brand />
        <nav aria-label="Sections">
          {sections.map(([name, label]) => (
            <Link
              key={name}
              href={listPath(name, isNamespaced(name) ? namespace : undefined)}
              aria-current={name === section ? 'page' : undefined}
            >
              {label}
            </Link>
          ))}
        </nav>
        <ConfiguredLinks scope="chat" />
        <Link href="/userinfo" className="quiet clipped">
          {user.email ?? user.name ?? user.serviceAccountName ?? user.subject}
        </Link>
        <ThemeSwitch />
        <IconButton icon={LogOut} label="Sign out" onClick={() => action.run(signOut)} />
      </header>
      <ErrorNote error={action.error} />
    </>
  );
}
