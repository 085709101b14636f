import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../api/action.ts';
import { post, route } from '../api/client.ts';
import { Field, Form } from '../ui/controls.tsx';
import { ErrorNote } from '../ui/states.tsx';
import { Brand } from './frame.tsx';
import { basePath, useQuery } from './paths.ts';

/** The page to go on to, within the UI. A sign-in link must not lead to another site. */
function destinationOf(redirect: string | null): string {
  const url = URL.parse(redirect ?? '', document.baseURI);
  const isOurs = url?.href.startsWith(document.baseURI);
  return url && isOurs ? url.pathname.slice(basePath().length).replace(/^\/+/, '/') + url.search : '/';
}

export function SignInPage(): ReactNode {
  const modes = document.querySelector<HTMLMetaElement>('meta[name=auth-modes]')?.content.split(' ') ?? [];
  const destination = destinationOf(useQuery()[0].get('redirect'));
  const [, navigate] = useLocation();
  const action = useAction();

  async function signIn(form: FormData): Promise<void> {
    // `argo auth token` prints the scheme too, and a terminal may have broken the line.
    const token = (form.get('token') as string).replace(/^\s*Bearer\s/i, '').replaceAll(/\s/g, '');
    if (!/^[!-~]+$/.test(token)) throw new Error('This is not a token: it has characters that no token has.');
    await post('login', {}, { headers: { Authorization: `Bearer ${token}` } });
    navigate(destination, { replace: true });
  }

  return (
    <main className="sign-in">
      <title>Sign in · Tiphys</title>
      <div className="card stack">
        <Brand />
        <h1>Sign in</h1>
        {modes.includes('sso') && (
          <a className="button primary" href={route`oauth2/redirect?redirect=${basePath() + destination}`}>
            Continue with single sign-on
          </a>
        )}
        {modes.includes('client') && (
          <Form onSubmit={(form) => action.run(() => signIn(form))}>
            <Field
              label="Kubernetes token"
              hint={
                <>
                  Get one with <code>kubectl create token ACCOUNT</code> or <code>argo auth token</code>.
                </>
              }
            >
              <input name="token" type="password" required autoFocus autoComplete="off" />
            </Field>
            <ErrorNote error={action.error} />
            <button className={modes.includes('sso') ? undefined : 'primary'}>Sign in with the token</button>
          </Form>
        )}
        {modes.includes('server') && (
          <button onClick={() => action.run(() => post('logout', {}).then(() => navigate(destination)))}>
            Continue as the server's account
          </button>
        )}
      </div>
    </main>
  );
}
