import {
  annotations,
  didYouMean,
  DurationError,
  subscriptionOf,
  subscriptionsAmong,
  triggers,
  holdMsOf,
  nodeMatcher,
  SelectorError,
  type ClusterWorkflowTemplate,
  type CronWorkflow,
  goProblems,
  isKind,
  kinds,
  limits,
  setAsideProblems,
  type Problem,
  type Workflow,
  type WorkflowEventBinding,
  workflowSpecSchema,
  type WorkflowTemplate,
} from '@tiphys/core';
import { checkTags, hasTags } from '@tiphys/expr';
import { isTimeZone, parseSchedule, ScheduleError } from '../schedule.ts';
import { findSpec } from './catalog.ts';
import { collectProblems, type Place } from './place.ts';
import { checkChoice, checkInteger, each } from './rules.ts';
import { checkSpec, type ValidateOptions } from './spec.ts';
import { checkExpressionField, reporting } from './tags.ts';
import { TypedParameters } from './typed-parameters.ts';
import { checkArguments } from './values.ts';
import { checkWarm } from './warm.ts';

export type Resource = Workflow | WorkflowTemplate | ClusterWorkflowTemplate | CronWorkflow | WorkflowEventBinding;

/** The longest name that Kubernetes allows. */
const LONGEST_NAME = 253;
const OBJECT_NAME = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;

/**
 * Finds what would stop a resource from running, errors first. The resource must have passed `decode`, and so must
 * the templates that `getTemplate` gives. Without a `kind` it is taken for a Workflow.
 */
export function validate(resource: Resource, options: ValidateOptions): Problem[] {
  return collectProblems(options, (root) => {
    const { kind, metadata } = resource;
    const place = root.at('spec');
    checkGoTypes(resource, root, options);
    if (options.lint) lintSubscriptions(metadata.annotations, root.at('metadata', 'annotations'));
    checkWarm(metadata.annotations, root.at('metadata', 'annotations'));
    if (kind === 'CronWorkflow') {
      checkMetadata(metadata, limits.cronWorkflowName, root.at('metadata'));
      checkCron((resource as CronWorkflow).spec, place, options);
    } else if (kind === 'WorkflowEventBinding') {
      checkMetadata(metadata, LONGEST_NAME, root.at('metadata'));
      checkBinding((resource as WorkflowEventBinding).spec, place, options);
    } else {
      const clusterScope = kind === 'ClusterWorkflowTemplate';
      const reusableAs =
        clusterScope || kind === 'WorkflowTemplate' ? { name: metadata.name ?? '', clusterScope } : undefined;
      checkMetadata(metadata, limits.workflowName, root.at('metadata'));
      if (!reusableAs) checkHolds(metadata.annotations, root.at('metadata', 'annotations'));
      checkHolds(
        (resource as Workflow).spec.workflowMetadata?.annotations,
        place.at('workflowMetadata', 'annotations'),
      );
      checkWarm((resource as Workflow).spec.workflowMetadata?.annotations, place.at('workflowMetadata', 'annotations'));
      checkSpec((resource as Workflow).spec, place, options, reusableAs);
    }
  });
}

/** The controller stores the defaults in a workflow's spec or status, so clients must be able to decode them too. */
function checkGoTypes({ kind, metadata, spec }: Resource, root: Place, { workflowDefaults }: ValidateOptions): void {
  for (const problem of goProblems(kinds[isKind(kind) ? kind : 'Workflow'].schema, { spec })) root.report(problem);
  for (const problem of setAsideProblems(metadata)) root.report(problem);
  const defaults = root.within("the controller's workflowDefaults");
  for (const problem of goProblems(workflowSpecSchema, workflowDefaults, ['spec'])) defaults.report(problem);
}

function checkMetadata({ name, generateName }: Resource['metadata'], longest: number, place: Place): void {
  const field = name ? 'name' : 'generateName';
  const given = name || generateName;
  const whole = name || `${generateName}x`;
  // A name can be given on submission.
  if (!given) return;
  if (name && name.length > longest) {
    place.at(field).error(`must not be more than ${longest} characters long (currently ${name.length})`);
  } else if (whole.length > LONGEST_NAME || !whole.split('.').every((part) => OBJECT_NAME.test(part))) {
    place
      .at(field)
      .error(`'${given}' is invalid: use lower-case letters, digits, '-' and '.', with a letter or digit at each end`);
  }
}

function checkHolds(given: Record<string, string> | undefined, place: Place): void {
  function check(key: string, read: (value: string) => unknown, remedy: string): void {
    const value = given?.[key];
    try {
      if (value !== undefined && !hasTags(value)) read(value);
    } catch (error) {
      if (!(error instanceof DurationError || error instanceof SelectorError)) throw error;
      place.at(key).error(`${remedy}: ${error.message}`);
    }
  }
  check(annotations.onFailure, () => holdMsOf(given), 'must be hold, or a duration such as 2h');
  check(annotations.breakBefore, nodeMatcher, 'must be a node selector, such as displayName=deploy');
}

function lintSubscriptions(given: Record<string, string> = {}, place: Place): void {
  for (const [key] of subscriptionsAmong(given)) {
    const { trigger } = subscriptionOf(key);
    if (trigger === undefined || triggers.some((known) => known === trigger)) continue;
    const message = `nothing is sent for "${trigger}".${didYouMean(trigger, triggers) || ` Use ${triggers.join(', ')}.`}`;
    place.at(key).report({ kind: 'warning', path: [], message });
  }
}

function checkCron(spec: CronWorkflow['spec'], place: Place, options: ValidateOptions): void {
  if (!spec.schedules?.length) place.at('schedules').error('cron workflow must have at least one schedule');
  if ((spec.schedules?.length ?? 0) > limits.cronSchedules) {
    place.at('schedules').error(`there may be at most ${limits.cronSchedules}. Split them among CronWorkflows.`);
  }
  for (const [schedule, at] of each(spec.schedules?.slice(0, limits.cronSchedules), place.at('schedules'))) {
    try {
      parseSchedule(schedule);
    } catch (error) {
      if (!(error instanceof ScheduleError)) throw error;
      at.error(`cron schedule ${schedule} is malformed: ${error.message}`);
    }
  }
  if (spec.timezone && !isTimeZone(spec.timezone)) {
    place.at('timezone').error(`unknown time zone ${spec.timezone}. Use an IANA name, such as Europe/Athens.`);
  }
  checkChoice(
    spec.concurrencyPolicy,
    ['Allow', 'Forbid', 'Replace'],
    'concurrencyPolicy',
    place.at('concurrencyPolicy'),
  );
  for (const field of ['startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit'] as const) {
    checkInteger(spec[field], 0, place.at(field));
  }
  reporting(place.at('when'), () => checkTags(spec.when ?? ''));
  checkExpressionField(spec.stopStrategy?.expression, place.at('stopStrategy', 'expression'));
  checkHolds(spec.workflowMetadata?.annotations, place.at('workflowMetadata', 'annotations'));
  checkSpec(spec.workflowSpec, place.at('workflowSpec'), options);
}

function checkBinding({ event, submit }: WorkflowEventBinding['spec'], place: Place, options: ValidateOptions): void {
  if (!event.selector) place.at('event', 'selector').error('may not be empty. Write "true" to match every event.');
  checkExpressionField(event.selector, place.at('event', 'selector'));
  if (!submit) return;
  findSpec(submit.workflowTemplateRef, options, place.at('submit', 'workflowTemplateRef'));
  checkArguments(submit.arguments, place.at('submit', 'arguments'));
  new TypedParameters().check(submit.arguments, place.at('submit', 'arguments'));
  for (const [{ valueFrom }, at] of each(submit.arguments?.parameters, place.at('submit', 'arguments', 'parameters'))) {
    checkExpressionField(valueFrom?.event, at.at('valueFrom', 'event'));
  }
}
