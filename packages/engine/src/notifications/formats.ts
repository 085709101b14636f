import type { NotificationService, Notice, WorkflowIdentity } from '@tiphys/core';

export interface Notification extends Notice {
  /** The same at every delivery. */
  id: string;
  workflow: WorkflowIdentity;
}

const wordings = { 'on-failed': 'failed', 'on-succeeded': 'succeeded', 'on-waiting': 'waits for a person' };

/** The body that a service of this format is sent. `uiUrl` is the address of the web UI. */
export function notificationOf(
  notification: Notification,
  format: NotificationService['format'],
  uiUrl: string,
): { contentType: string; body: object } {
  const { workflow, step } = notification;
  const query = new URLSearchParams({ uid: workflow.uid, ...(step && { nodeId: step.id }) });
  const link = `${uiUrl.replace(/\/$/, '')}/workflows/${workflow.namespace}/${workflow.name}?${query.toString()}`;
  return format === 'slack'
    ? { contentType: 'application/json', body: slackMessage(notification, link) }
    : { contentType: 'application/cloudevents+json; charset=utf-8', body: cloudEvent(notification, link) };
}

function slackMessage({ workflow, trigger, step, message, recipient }: Notification, link: string): object {
  const cause = step?.message ?? message;
  const detail = [step && `Step ${step.name}`, cause].filter(Boolean).join(': ');
  const headline = `<${escaped(link)}|${workflow.namespace}/${workflow.name}> ${wordings[trigger]}.`;
  return { channel: recipient, text: [headline, escaped(detail)].filter(Boolean).join('\n') };
}

/** With these, Slack would read a step's text as a link or a mention. */
function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Version 1.0, in structured mode. */
function cloudEvent(
  { id, workflow, trigger, time, phase, message, step, recipient }: Notification,
  link: string,
): object {
  return {
    specversion: '1.0',
    id,
    type: `io.argoproj.workflow.${trigger.replace('on-', '')}`,
    source: `/apis/argoproj.io/v1alpha1/namespaces/${workflow.namespace}/workflows`,
    subject: workflow.name,
    time,
    datacontenttype: 'application/json',
    data: { workflow, phase, message, step, recipient, link },
  };
}
