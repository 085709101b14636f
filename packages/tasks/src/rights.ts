import { messageOf } from '@tiphys/core';
import { isForbidden } from '@tiphys/kube';

const refusal =
  /User "(?:system:serviceaccount:[^:"]+:)?([^"]+)" cannot (\w+) resource "([^"]+)" in API group "([^"]*)"/;

/** An error's message and, if a right is missing, what to grant to whom. */
export function explain(error: unknown): string {
  const message = messageOf(error);
  const [, account, verb, resource, group] = (isForbidden(error) && refusal.exec(message)) || [];
  if (!account) return message;
  const where = group ? ` in API group "${group}"` : '';
  return `${message}. Grant service account "${account}" the verb "${verb}" on "${resource}"${where}.`;
}
