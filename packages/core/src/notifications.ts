// Who asks to be told of a workflow, the services that can tell them, and the notices that are on their way.
import { annotations } from './labels.ts';
import { list, map, struct, text, word, type Infer } from './schema/builder.ts';
import { decode } from './schema/decode.ts';
import type { KubernetesObject } from './kubernetes.ts';

const prefix = 'notifications.argoproj.io/subscribe.';

export const triggers = ['on-failed', 'on-succeeded', 'on-waiting'] as const;
export type Trigger = (typeof triggers)[number];

export function subscriptionsAmong(
  given: Readonly<Record<string, string>> | undefined,
): [key: string, recipients: string][] {
  return Object.entries(given ?? {}).filter(([key]) => key.startsWith(prefix));
}

/** A key is `subscribe.TRIGGER.SERVICE`, or for every trigger `subscribe.SERVICE`. */
export function subscriptionOf(key: string): { trigger?: string; service: string } {
  const [first = '', ...rest] = key.slice(prefix.length).split('.');
  return rest.length > 0 ? { trigger: first, service: rest.join('.') } : { service: first };
}

const secretKey = struct({}, { name: text, key: text });
const serviceSchema = struct(
  { url: text, urlSecret: secretKey, headers: list(struct({ value: text, valueSecret: secretKey }, { name: text })) },
  { format: word<'slack' | 'cloudevents'>() },
);
export const notificationsSchema = struct({ services: map(serviceSchema) }, { url: text });

export interface NotificationService extends Infer<typeof serviceSchema> {}
export interface NotificationsConfig extends Infer<typeof notificationsSchema> {}

export function notificationsFaults(config: NotificationsConfig | undefined): string[] {
  const isUrl = (url: string): boolean => /^https?:$/.test(URL.parse(url)?.protocol ?? '');
  const faults = config && !isUrl(config.url) ? ["url: must be the web UI's address, with http:// or https://"] : [];
  for (const [name, { format, url, urlSecret, headers = [] }] of Object.entries(config?.services ?? {})) {
    const add = (fault: string): number => faults.push(`services.${name}${fault}`);
    if (!/^\w[-\w]*$/.test(name)) add(': a name may hold only letters, digits, "-" and "_"');
    if (!['slack', 'cloudevents'].includes(format)) add('.format: must be slack or cloudevents');
    if (!url === !urlSecret) add(': needs one of url and urlSecret');
    if (url && !isUrl(url)) add('.url: must begin with http:// or https://');
    for (const header of headers.filter(({ value, valueSecret }) => (value === undefined) === !valueSecret))
      add(`.headers: ${header.name} needs one of value and valueSecret`);
  }
  return faults.map((fault) => `notifications.${fault}`);
}

export const noticeSchema = struct(
  { recipient: text, message: text, step: struct({ message: text }, { id: text, name: text }) },
  {
    /** Tells the event from the workflow's others. */
    event: text,
    trigger: word<Trigger>(),
    service: text,
    phase: text,
    time: text,
  },
);

/** One message to one recipient. */
export interface Notice extends Infer<typeof noticeSchema> {}

/** Those that have yet to be handed on. A copy of a workflow has none. */
export function noticesOf({ metadata }: KubernetesObject): Notice[] {
  const stored = metadata.annotations?.[annotations.notices];
  if (stored === undefined) return [];
  try {
    const { value, problems } = decode(struct({}, { uid: text, due: list(noticeSchema) }), JSON.parse(stored));
    return problems.length === 0 && value.uid === metadata.uid ? value.due : [];
  } catch {
    return [];
  }
}

/** The controller deletes no such workflow. */
export function hasNotices(workflow: KubernetesObject): boolean {
  return noticesOf(workflow).length > 0;
}
