import { createHash } from 'node:crypto';
import { decode, isRecord, parseJson, parseTime, schemas } from '@tiphys/core';
import type { CronWorkflow, Infer, ObjectMeta } from '@tiphys/core';
import { periodsIn, progressAnnotation, type Period } from './started.ts';

const { struct, text, integer } = schemas;
const timingSchema = struct({}, { schedules: text, timezone: text, suspend: schemas.flag });
const progressSchema = struct(
  {
    /** The first slot later than `after`. There is none while nothing may start. */
    next: integer,
    /** A slot that `Forbid` has held back. It may still start within `startingDeadlineSeconds`. */
    held: integer,
    /** When missed slots were last found. */
    missedAt: integer,
    started: schemas.anyJson,
  },
  {
    uid: text,
    /** The fields that name the slots, with a hash for the schedules. */
    timing: timingSchema,
    /** Every slot up to this time has been started, skipped or reported as missed. */
    after: integer,
  },
);

/** How far the controller has come with a CronWorkflow's slots. Times are in epoch milliseconds. */
export interface Progress extends Omit<Infer<typeof progressSchema>, 'started'> {
  /** The periods in which every slot has had a workflow. */
  started?: readonly Period[];
}
type Timing = Progress['timing'];

/** More than two controllers' clocks differ by. */
const skewMs = 60 * 60_000;

export function timingOf({ spec }: Partial<CronWorkflow>): Timing {
  const schedules = createHash('sha256').update(JSON.stringify(spec?.schedules ?? []));
  return {
    schedules: schedules.digest('hex').slice(0, 16),
    timezone: (spec?.timezone ?? '').slice(0, 64),
    suspend: spec?.suspend === true,
  };
}

/** The later of the stored progress and the remembered one, or else the remembered one. Replacing an object drops or rewinds its annotations. */
export function progressOf(
  { metadata }: CronWorkflow,
  remembered: Progress | undefined,
  now: number,
): Progress | undefined {
  return [remembered, read(metadata.annotations?.[progressAnnotation])]
    .filter((each): each is Progress => each !== undefined && each.uid === metadata.uid && each.after < now + skewMs)
    .sort((a, b) => b.after - a.after)[0];
}

function read(stored: string | undefined): Progress | undefined {
  try {
    const { value, problems } = decode(progressSchema, parseJson(stored ?? ''));
    return problems.length > 0 ? undefined : { ...value, started: periodsIn(value.started) };
  } catch {
    return undefined;
  }
}

/**
 * When the timing was changed from the recorded one, if it was. The API server notes when each writer last changed
 * its fields, so this holds for an edit that no controller saw. It may be too late, but never too early.
 */
export function editedAt(cron: CronWorkflow, recorded: Timing, now: number): number | undefined {
  const timing = timingOf(cron);
  const changed = (Object.keys(timing) as (keyof Timing)[]).filter((field) => timing[field] !== recorded[field]);
  if (changed.length === 0) return undefined;
  // Tiphys's CRD gives the spec one owner as a whole. Argo's full CRD gives each field one, and none to a removal.
  const times = changed.map((field) =>
    lastWrite(
      cron.metadata,
      ({ 'f:spec': spec }) => isRecord(spec) && (Object.keys(spec).length === 0 || `f:${field}` in spec),
    ),
  );
  return Math.min(now, Math.max(...times.map((time) => time ?? now)));
}

/** Where to begin without a record: in a new object, one from before an upgrade, or one that was replaced. */
export function beginningOf({ metadata, status }: CronWorkflow, now: number): number {
  const known =
    metadata.generation === 1
      ? parseTime(status?.lastScheduledTime ?? metadata.creationTimestamp)
      : lastWrite(metadata, () => true);
  return Math.min(now, known ?? now);
}

function lastWrite(
  { managedFields = [] }: ObjectMeta,
  owns: (fields: Record<string, unknown>) => boolean,
): number | undefined {
  const times = managedFields.flatMap(({ fieldsV1, time }) =>
    isRecord(fieldsV1) && owns(fieldsV1) ? (parseTime(time) ?? []) : [],
  );
  return times.length > 0 ? Math.max(...times) : undefined;
}
