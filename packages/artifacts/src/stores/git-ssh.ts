import { writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { publicHostKeys } from './known-hosts.ts';

/** The variables that make git's ssh use a key, check hosts, and run under any user ID. `scratch` is a private folder. */
export async function sshEnvironment(
  { privateKey, ignoresHostKey }: { privateKey?: string; ignoresHostKey?: boolean },
  scratch: string,
): Promise<NodeJS.ProcessEnv> {
  // ssh refuses a key that others can read.
  const write = (name: string, text: string): Promise<void> => writeFile(join(scratch, name), text, { mode: 0o600 });
  const command = ['ssh -o BatchMode=yes'];
  const env: NodeJS.ProcessEnv = { TIPHYS_SSH: scratch };

  if (privateKey !== undefined) {
    // It also refuses one with CRLF, or with no final newline.
    await write('key', `${privateKey.replaceAll('\r\n', '\n')}\n`);
    command.push('-o IdentitiesOnly=yes -i "$TIPHYS_SSH/key"');
  }
  if (ignoresHostKey) {
    command.push('-o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o GlobalKnownHostsFile=/dev/null');
  } else {
    await write('known_hosts', publicHostKeys.join('\n'));
    // Argo's client reads SSH_KNOWN_HOSTS.
    const files = [
      '/etc/ssh/ssh_known_hosts',
      ...(process.env.SSH_KNOWN_HOSTS?.split(':') ?? []),
      join(scratch, 'known_hosts'),
    ];
    env.TIPHYS_KNOWN_HOSTS = files
      .filter(Boolean)
      .map((file) => JSON.stringify(file))
      .join(' ');
    command.push('-o StrictHostKeyChecking=yes -o "GlobalKnownHostsFile=$TIPHYS_KNOWN_HOSTS"');
  }
  if (!hasAccount()) {
    await write('passwd', `step:x:${process.getuid?.()}:${process.getgid?.()}::${scratch}:/bin/sh\n`);
    command.unshift('LD_PRELOAD=libnss_wrapper.so NSS_WRAPPER_PASSWD="$TIPHYS_SSH/passwd" NSS_WRAPPER_GROUP=/dev/null');
  }
  return { ...env, GIT_SSH_COMMAND: command.join(' '), GIT_SSH_VARIANT: 'ssh' };
}

/** ssh ends at once for a user ID that /etc/passwd lacks, as any `runAsUser` may. */
function hasAccount(): boolean {
  try {
    return Boolean(userInfo());
  } catch {
    return false;
  }
}
