import { Maximize2, Minimize2, X } from 'lucide-react';
import { Fragment, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import { IconButton, useKey } from './controls.tsx';

interface PageHeaderProps {
  title: string;
  parent?: { label: string; href: string };
  /** Stands beside the title. */
  badges?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, parent, badges, children }: PageHeaderProps): ReactNode {
  return (
    <div className="page-header">
      <title>{`${title} · Tiphys`}</title>
      {parent && (
        <Link className="crumb" href={parent.href}>
          {parent.label}
        </Link>
      )}
      <h1 className="clipped">{title}</h1>
      {badges}
      <div className="row actions">{children}</div>
    </div>
  );
}

interface TabsProps<Name extends string> {
  labels: Partial<Record<Name, string>>;
  current: Name;
  onChange: (name: Name) => void;
}

export function Tabs<Name extends string>({ labels, current, onChange }: TabsProps<Name>): ReactNode {
  const names = Object.keys(labels) as Name[];
  function move({ key, currentTarget }: KeyboardEvent): void {
    const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
    const index = (names.indexOf(current) + step + names.length) % names.length;
    if (step === 0) return;
    onChange(names[index] ?? current);
    currentTarget.querySelectorAll('button')[index]?.focus();
  }
  return (
    <div className="tabs" role="tablist" onKeyDown={move}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onChange(name)}
        >
          {labels[name]}
        </button>
      ))}
    </div>
  );
}

/** The tab that the URL asks for, or else the first. */
export function tabAmong<Name extends string>(labels: Partial<Record<Name, string>>, wanted: string | null): Name {
  const names = Object.keys(labels);
  return (names.find((name) => name === wanted) ?? names[0]) as Name;
}

interface SidePanelProps {
  title: string;
  icon?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

export function SidePanel({ title, icon, onClose, children }: SidePanelProps): ReactNode {
  const [isWide, setWide] = useState(false);
  useKey('Escape', onClose);
  return (
    <aside className={isWide ? 'side-panel wide' : 'side-panel'} aria-label={title}>
      <header className="row">
        {icon}
        <h2 className="clipped" title={title}>
          {title}
        </h2>
        <IconButton
          icon={isWide ? Minimize2 : Maximize2}
          label={isWide ? 'Shrink the panel' : 'Enlarge the panel'}
          onClick={() => setWide(!isWide)}
        />
        <IconButton icon={X} label="Close the panel" onClick={onClose} />
      </header>
      {children}
    </aside>
  );
}

export type Fact = readonly [label: string, value: ReactNode];

/** Facts without a value are left out, and so is a heading without facts. */
export function Facts({ title, of, isData }: { title?: string; of: readonly Fact[]; isData?: boolean }): ReactNode {
  const known = of.filter(([, value]) => value !== undefined && value !== null && value !== false);
  if (known.length === 0) return null;
  return (
    <section>
      {title && <h3>{title}</h3>}
      <dl className={isData ? 'facts data' : 'facts'}>
        {known.map(([label, value], index) => (
          <Fragment key={index}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
