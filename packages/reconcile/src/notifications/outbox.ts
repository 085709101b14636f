// Notifications wait as ConfigMaps in the controller's namespace, so they outlast both a restart and their workflow.
import { decode, instanceSelector, labels, noticeSchema, schemas, type ConfigMap } from '@tiphys/core';
import type { Notification } from '@tiphys/engine';
import { isAlreadyExists, listPages, metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import type { Services } from '../services.ts';

const type = 'Notification';
const { both, struct, text } = schemas;
const storedSchema = both(
  noticeSchema,
  struct({}, { id: text, workflow: struct({}, { namespace: text, name: text, uid: text }) }),
);

export class Outbox {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  async *list(): AsyncIterable<Notification> {
    const { client, config, controllerNamespace: namespace, signal } = this.#services;
    const labelSelector = `${labels.configMapType}=${type},${instanceSelector(config().instanceID)}`;
    for await (const { items } of listPages(client, resources.configMaps, { namespace, labelSelector, signal }))
      yield* items.flatMap((item) => read(item) ?? []);
  }

  async add(notification: Notification): Promise<void> {
    const { client, config, signal } = this.#services;
    const { instanceID } = config();
    const marks = { [labels.configMapType]: type, ...(instanceID && { [labels.instanceId]: instanceID }) };
    const configMap: ConfigMap = {
      metadata: { ...this.#refOf(notification), labels: marks },
      data: { notification: JSON.stringify(notification) },
    };
    await client.create(metadataOf(resources.configMaps), configMap, { signal }).catch((error: unknown) => {
      if (!isAlreadyExists(error)) throw error;
    });
  }

  async remove(notification: Notification): Promise<void> {
    const { client, signal } = this.#services;
    await unlessNotFound(client.delete(resources.configMaps, this.#refOf(notification), { signal }));
  }

  #refOf({ id }: Notification): { namespace: string; name: string } {
    return { namespace: this.#services.controllerNamespace, name: `notification-${id}` };
  }
}

function read({ data }: ConfigMap): Notification | undefined {
  try {
    const { value, problems } = decode(storedSchema, JSON.parse(data?.notification ?? ''));
    return problems.length === 0 ? value : undefined;
  } catch {
    return undefined;
  }
}
