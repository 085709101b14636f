import { annotations, type CronWorkflow, type ObjectMeta } from '@tiphys/core';
import type { Progress } from './progress.ts';
import { progressAnnotation } from './started.ts';
import type { CronStatus } from './status.ts';

const lastUsedSchedule = 'cronworkflows.argoproj.io/last-used-schedule';
/** All annotations of an object share 256 KiB. */
const longestAnnotation = 16 * 1024;
const completed = 'cronworkflows.argoproj.io/completed';

/** The labels and annotations to store with the status. Beyond the progress, they are for Argo's clients. */
export function cronMetadata(
  { metadata, spec }: CronWorkflow,
  { phase }: CronStatus,
  progress: Progress,
  backfill?: string,
): Pick<ObjectMeta, 'labels' | 'annotations'> {
  const zone = spec?.timezone ? `CRON_TZ=${spec.timezone} ` : '';
  const schedules = Array.isArray(spec?.schedules) ? spec.schedules : [];
  const { [completed]: _, ...labels } = metadata.labels ?? {};
  const { [annotations.backfill]: _asked, ...others } = metadata.annotations ?? {};
  if (phase === 'Stopped') labels[completed] = 'true';
  return {
    labels: Object.keys(labels).length > 0 ? labels : undefined,
    annotations: {
      ...others,
      ...(backfill && { [annotations.backfill]: backfill }),
      [lastUsedSchedule]: schedules
        .map((schedule) => zone + schedule)
        .join()
        .slice(0, longestAnnotation),
      [progressAnnotation]: JSON.stringify(progress),
    },
  };
}
