import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../api/action.ts';
import { call, hasStatus, post, route } from '../api/client.ts';
import { setSignedOut } from '../api/signed-out.ts';
import { Field, Form } from '../ui/controls.tsx';
import { ErrorNote, Note } from '../ui/states.tsx';
import { Brand } from './brand.tsx';
import { basePath, useQuery } from './paths.ts';

/** The page to go on to, within the UI. A sign-in link must not lead to another site. */
function destinationOf(redirect: string | null): string {
  const url = URL.parse(redirect ?? '', document.baseURI);
  const isOurs = url?.href.startsWith(document.baseURI);
  return url && isOurs ? url.pathname.slice(basePath().length).replace(/^\/+/, '/') + url.search : '/';
}

export function SignInPage(): ReactNode {
  const destination = destinationOf(useQuery()[0].get('redirect'));
  const [, navigate] = useLocation();
  return (
    <main className="sign-in">
      <title>Sign in · Tiphys</title>
      <div className="card stack">
        <Brand />
        <h1>Sign in</h1>
        <WaysToSignIn destination={destination} onSignedIn={() => navigate(destination, { replace: true })} />
      </div>
    </main>
  );
}

const checkEveryMs = 2000;

/** For a session that ends under an open page, which stays as it is. Sign-on therefore takes place in another tab. */
export function SignInAgain({ onSignedIn }: { onSignedIn: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isPutOff, setPutOff] = useState(false);
  useEffect(() => {
    if (!isPutOff) dialog.current?.showModal();
  }, [isPutOff]);
  useEffect(() => {
    async function check(): Promise<void> {
      await call('GetUserInfo', {});
      setSignedOut(false);
      onSignedIn();
    }
    const timer = setInterval(() => void (document.hidden || check().catch(() => {})), checkEveryMs);
    return () => clearInterval(timer);
  }, [onSignedIn]);

  if (isPutOff) {
    return (
      <Note tone="wait">
        Your session has ended, so this page is not kept up to date.{' '}
        <button onClick={() => setPutOff(false)}>Sign in</button>
      </Note>
    );
  }
  return (
    <dialog ref={dialog} className="card" aria-label="Your session has ended" onClose={() => setPutOff(true)}>
      <div className="stack">
        <h2>Your session has ended</h2>
        <p>Sign in to go on. This page keeps all that you have typed.</p>
        <WaysToSignIn destination="/userinfo" target="_blank" onSignedIn={onSignedIn} />
        <button onClick={() => setPutOff(true)}>Not now</button>
      </div>
    </dialog>
  );
}

interface WaysProps {
  /** Where sign-on leads. */
  destination: string;
  target?: string;
  onSignedIn: () => void;
}

function WaysToSignIn({ destination, target, onSignedIn }: WaysProps): ReactNode {
  const modes = document.querySelector<HTMLMetaElement>('meta[name=auth-modes]')?.content.split(' ') ?? [];
  const action = useAction();
  function done(): void {
    setSignedOut(false);
    onSignedIn();
  }

  async function signIn(form: FormData): Promise<void> {
    // `argo auth token` prints the scheme too, and a terminal may have broken the line.
    const token = (form.get('token') as string).replace(/^\s*Bearer\s/i, '').replaceAll(/\s/g, '');
    if (!/^[!-~]+$/.test(token)) throw new Error('This is not a token: it has characters that no token has.');
    await post('login', {}, { headers: { Authorization: `Bearer ${token}` } }).catch((error: Error) => {
      throw hasStatus(error, 401) ? new Error(error.message) : error;
    });
    done();
  }

  return (
    <>
      {modes.includes('sso') && (
        <a
          className="button primary"
          target={target}
          href={route`oauth2/redirect?redirect=${basePath() + destination}`}
        >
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
        <button onClick={() => action.run(() => post('logout', {}).then(done))}>
          Continue as the server's account
        </button>
      )}
    </>
  );
}
