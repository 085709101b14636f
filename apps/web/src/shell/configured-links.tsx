import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { linkAddress, type LinkSubject } from './link-variables.ts';
import { useSession } from './session.ts';

/** The `links` of the controller's ConfigMap that have this scope. */
export function ConfiguredLinks({ scope, subject }: { scope: string; subject?: LinkSubject }): ReactNode {
  const links = useSession().info.links?.filter((link) => link.scope === scope) ?? [];
  return links.map(({ name, url = '', target = '_blank' }, index) => {
    const address = linkAddress(url, subject, Date.now());
    return (
      address && (
        <a key={index} className="button" href={address} target={target} rel="noreferrer">
          <ExternalLink /> {name}
        </a>
      )
    );
  });
}
