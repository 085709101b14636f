import type { Backfill } from '@tiphys/api';
import { annotations, limits, messageOf, schemas, type CronWorkflow } from '@tiphys/core';
import {
  backfillOf,
  formatBackfill,
  parseZonedTime,
  slotsOf,
  startedOf,
  unstartedIn,
  type Period,
} from '@tiphys/engine/cron-times';
import { isConflict, resources } from '@tiphys/kube';
import { may } from '../auth/access.ts';
import { actorLabels } from '../auth/identity.ts';
import { invalid } from '../errors.ts';
import type { Route } from '../operation.ts';
import { readBodyAs } from '../transport/json-body.ts';
import { getObject } from './objects.ts';

const resource = resources.cronWorkflows;
const bodySchema = schemas.struct({}, { from: schemas.text, to: schemas.text });
const mostTries = 10;

/** Adds a period to the CronWorkflow's annotation. The controller starts its slots. */
export const backfillRoute: Route = {
  verb: 'POST',
  path: '/api/v1/cron-workflows/:namespace/:name/backfill',
  access: (parameters) => may('patch', resource, parameters),
  async handle({ request, parameters }, call): Promise<Backfill> {
    const period = periodOf(readBodyAs(bodySchema, request.body));
    for (let tries = 1; ; tries++) {
      const cron = await getObject(resource, parameters, call);
      const slots = countSlots(cron, period);
      if (slots === 0) return { slots };
      const asked = { [annotations.backfill]: formatBackfill([...backfillOf(cron).periods, period]) };
      const { resourceVersion } = cron.metadata;
      const body = {
        metadata: { resourceVersion, labels: actorLabels(call.identity, 'Backfill'), annotations: asked },
      };
      try {
        await call.kube.patch(resource, cron.metadata, { type: 'merge', body }, { signal: call.signal });
        return { slots };
      } catch (error) {
        if (!isConflict(error) || tries >= mostTries) throw error;
      }
    }
  },
};

function periodOf(given: { from: string; to: string }): Period {
  const [from, to] = [parseZonedTime(given.from), parseZonedTime(given.to)];
  if (from === undefined || to === undefined)
    throw invalid('from and to must be times with a zone, such as 2030-01-01T00:00:00Z.');
  if (from > Math.min(to, Date.now())) throw invalid('from must be in the past, and no later than to.');
  return [from, Math.min(to, Date.now())];
}

function countSlots(cron: CronWorkflow, period: Period): number {
  let count: number;
  try {
    count = unstartedIn(period, startedOf(cron), slotsOf(cron))
      .take(limits.backfillSlots + 1)
      .toArray().length;
  } catch (error) {
    throw invalid(`The schedule cannot be read: ${messageOf(error)}`);
  }
  if (count <= limits.backfillSlots) return count;
  throw invalid(`The period has more than ${limits.backfillSlots} slots to start. Ask for a shorter one.`);
}
