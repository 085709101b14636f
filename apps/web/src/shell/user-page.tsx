import type { ReactNode } from 'react';
import { call } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { Facts, PageHeader } from '../ui/layout.tsx';
import { useSession } from './session.ts';

export function UserPage(): ReactNode {
  const { user } = useSession();
  const version = useLive(
    'version',
    once((signal) => call('GetVersion', {}, signal)),
  );
  return (
    <>
      <PageHeader title="Your account" />
      <div className="scroll padded">
        <Facts
          of={[
            ['Name', user.name],
            ['Email', user.email],
            ['Subject', user.subject],
            ['Issuer', user.issuer],
            ['Groups', user.groups?.join(', ')],
            [
              'Service account',
              user.serviceAccountName && `${user.serviceAccountNamespace}/${user.serviceAccountName}`,
            ],
            ['Tiphys', version.value?.gitTag],
          ]}
        />
      </div>
    </>
  );
}
