import type { NotificationService } from '@tiphys/core';
import { notificationOf, type Notification } from '@tiphys/engine';
import { readSecret } from '@tiphys/kube';
import { createAgents } from '@tiphys/net/agents';
import { NetworkError, send } from '@tiphys/net/http';
import { idempotencyHeader } from '@tiphys/net/idempotency-key';
import type { Services } from '../services.ts';

const timeoutMs = 10_000;

/** Resolves once the service has taken the notification. Its errors go in Events, so they never quote the address. */
export async function callWebhook(
  services: Services,
  service: NotificationService,
  uiUrl: string,
  notification: Notification,
): Promise<void> {
  const { client, controllerNamespace: namespace, signal, sendHttp = send } = services;
  const valueOf = async (plain = '', secret?: { name: string; key: string }): Promise<string> =>
    secret ? (await readSecret(client, { ...secret, namespace })).reveal().trim() : plain;
  const url = URL.parse(await valueOf(service.url, service.urlSecret));
  if (!url) throw new Error('its urlSecret holds no URL');
  const { contentType, body } = notificationOf(notification, service.format, uiUrl);
  const headers: Record<string, string> = { 'content-type': contentType, [idempotencyHeader]: `"${notification.id}"` };
  for (const { name, value, valueSecret } of service.headers ?? []) headers[name] = await valueOf(value, valueSecret);

  const response = await sendHttp({
    url,
    method: 'POST',
    headers,
    body: Buffer.from(JSON.stringify(body)),
    agents: createAgents({ keepAlive: false }),
    // Most redirects would turn it into a GET, which delivers nothing.
    redirects: [],
    signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]),
  }).catch((error: unknown) => {
    throw error instanceof NetworkError ? new Error(`it cannot be reached (${error.code})`) : error;
  });
  response.body.destroy();
  if (response.status < 200 || response.status > 299) throw new Error(`it answered with status ${response.status}`);
}
