import type { ArtifactLocation } from '@tiphys/core';
import type { Credentials } from '../secrets.ts';
import { sshEnvironment } from './git-ssh.ts';

export type GitLocation = NonNullable<ArtifactLocation['git']>;

/** The shell reads the values from its environment, so they are in no argument list and no file. */
const credentialHelper = String.raw`!f() { test "$1" != get || printf 'username=%s\npassword=%s\n' "$TIPHYS_GIT_USERNAME" "$TIPHYS_GIT_PASSWORD"; }; f`;

/** The repository's URL without credentials, and the environment that carries them. `scratch` is a private folder. */
export async function gitEnvironment(
  location: GitLocation,
  scratch: string,
  credentials: Credentials,
): Promise<{ remote: string; env: NodeJS.ProcessEnv }> {
  const config: [key: string, value: string][] = [
    // Other transports, such as ext::, run commands. A submodule may not name a local path.
    ['protocol.allow', 'never'],
    ...['https', 'http', 'ssh', 'git'].map((name): [string, string] => [`protocol.${name}.allow`, 'always']),
    ['protocol.file.allow', 'user'],
    ['credential.helper', ''],
    // The clone may be the top of a volume, which is root's.
    ['safe.directory', '*'],
    ['gc.auto', '0'],
    ['maintenance.auto', 'false'],
  ];
  if (location.insecureSkipTLS) config.push(['http.sslVerify', 'false']);
  const env: NodeJS.ProcessEnv = { ...inherited(), LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' };

  let remote = location.repo.trim();
  if (/^https?:/i.test(remote)) {
    const url = URL.parse(remote);
    if (!url) throw new Error('repo is not a valid URL.');
    const username = (await credentials.read(location.usernameSecret)) ?? decodeURIComponent(url.username);
    const password = (await credentials.read(location.passwordSecret)) ?? decodeURIComponent(url.password);
    if (/[\r\n\0]/.test(username + password)) throw new Error('the user name or password has a line break in it.');
    if (username || password) {
      // For this origin only: a submodule elsewhere gets nothing.
      config.push([`credential.${url.origin}.helper`, credentialHelper]);
      env.TIPHYS_GIT_USERNAME = username || 'git';
      env.TIPHYS_GIT_PASSWORD = credentials.hide(password);
    }
    remote = url.origin + url.pathname + url.search;
  }

  const privateKey = await credentials.read(location.sshPrivateKeySecret);
  Object.assign(env, await sshEnvironment({ privateKey, ignoresHostKey: location.insecureIgnoreHostKey }, scratch));

  env.GIT_CONFIG_COUNT = String(config.length);
  for (const [index, [key, value]] of config.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return { remote, env };
}

/** Variables such as GIT_DIR or GIT_TRACE would send git elsewhere, or make it print credentials. */
function inherited(): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean => !name.startsWith('GIT_') || /^GIT_(?:SSL_CA|EXEC_PATH)/.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => isKept(name)));
}
