// `lifecycleRule` as a tag on the objects, and one rule in the bucket for each pair of ages. A rule for each key would
// soon pass OSS's limit of 1,000, and would also take the keys that merely begin alike.
import type OSS from 'ali-oss';
import { fieldOf } from '../errors.ts';
import type { OssLocation } from './oss-client.ts';

const tagKey = 'tiphys-lifecycle';

export interface Lifecycle {
  /** The value of `x-oss-tagging`. */
  tagging: string;
  ensureRule(client: OSS): Promise<void>;
}

/** The SDK's calls for lifecycles drop the parts of other people's rules that it does not know. */
interface RawClient {
  request(request: object): Promise<{ data: Buffer }>;
}

export function lifecycleOf({ bucket, lifecycleRule }: OssLocation): Lifecycle | undefined {
  const { markInfrequentAccessAfterDays: coolDays = 0, markDeletionAfterDays: deleteDays = 0 } = lifecycleRule ?? {};
  if (!coolDays && !deleteDays) return undefined;
  if (deleteDays && coolDays > deleteDays) {
    throw new Error('markInfrequentAccessAfterDays cannot be larger than markDeletionAfterDays.');
  }
  const ages = `${coolDays}-${deleteDays}`;
  const id = `<ID>${tagKey}-${ages}</ID>`;
  const rule = [
    `<Rule>${id}<Prefix></Prefix><Tag><Key>${tagKey}</Key><Value>${ages}</Value></Tag><Status>Enabled</Status>`,
    coolDays && coolDays !== deleteDays
      ? `<Transition><Days>${coolDays}</Days><StorageClass>IA</StorageClass></Transition>`
      : '',
    deleteDays ? `<Expiration><Days>${deleteDays}</Days></Expiration>` : '',
    '</Rule>',
  ].join('');

  return {
    tagging: `${tagKey}=${ages}`,
    async ensureRule(client) {
      const raw = client as unknown as RawClient;
      const request = { bucket, subres: 'lifecycle', successStatuses: [200] };
      const current = await raw.request({ ...request, method: 'GET' }).then(
        ({ data }) => data.toString(),
        (error: unknown) => (fieldOf(error, 'code') === 'NoSuchLifecycle' ? '' : Promise.reject(error)),
      );
      if (current.includes(id)) return;
      const others = /<Rule>.*<\/Rule>/s.exec(current)?.[0] ?? '';
      const content = Buffer.from(`<LifecycleConfiguration>${others}${rule}</LifecycleConfiguration>`);
      await raw.request({
        ...request,
        method: 'PUT',
        mime: 'xml',
        content,
        headers: { 'x-oss-allow-same-action-overlap': 'true' },
      });
    },
  };
}
