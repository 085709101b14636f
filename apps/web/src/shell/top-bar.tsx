import { LogOut, Menu } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useAction } from '../api/action.ts';
import { post } from '../api/client.ts';
import { forgetDrafts } from '../editor/draft.ts';
import { IconButton } from '../ui/controls.tsx';
import { ErrorNote } from '../ui/states.tsx';
import { mayLeave } from '../ui/unsaved.ts';
import { Brand } from './brand.tsx';
import { ConfiguredLinks } from './configured-links.tsx';
import { listPath } from './paths.ts';
import { forgetNamespace, useSession, usualNamespace } from './session.ts';
import { ThemeSwitch } from './theme.tsx';

const sections = [
  { name: 'workflows', label: 'Workflows', isNamespaced: true },
  { name: 'workflow-templates', label: 'Templates', isNamespaced: true },
  { name: 'cluster-workflow-templates', label: 'Cluster templates', isNamespaced: false },
  { name: 'cron-workflows', label: 'Schedules', isNamespaced: true },
  { name: 'workflow-event-bindings', label: 'Event bindings', isNamespaced: true },
  { name: 'reports', label: 'Reports', isNamespaced: true },
  { name: 'plugins', label: 'Plugins', isNamespaced: true },
  { name: 'apidocs', label: 'API', isNamespaced: false },
];

export function TopBar({ path }: { path: string }): ReactNode {
  const session = useSession();
  const { user, info } = session;
  const [, section, inPath] = path.split('/');
  const namespace = sections.find(({ name }) => name === section)?.isNamespaced ? inPath : usualNamespace(session);
  const [, navigate] = useLocation();
  // Only a narrow window has a menu to open.
  const [isOpen, setOpen] = useState(false);
  const action = useAction();
  async function signOut(): Promise<void> {
    if (!mayLeave()) return;
    await post('logout', {});
    forgetNamespace();
    forgetDrafts();
    navigate('/login');
  }
  return (
    <>
      <header className="top-bar" style={{ borderTopColor: info.navColor }}>
        <IconButton icon={Menu} label="Menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} />
        <Brand />
        <div className="links" onClick={() => setOpen(false)}>
          <nav aria-label="Sections">
            {sections.map(({ name, label, isNamespaced }) => (
              <Link
                key={name}
                href={listPath(name, isNamespaced ? namespace : undefined)}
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
        </div>
        <ThemeSwitch />
        <IconButton icon={LogOut} label="Sign out" onClick={() => action.run(signOut)} />
      </header>
      <ErrorNote error={action.error} />
    </>
  );
}
