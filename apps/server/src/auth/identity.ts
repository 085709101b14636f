import type { GetUserInfoResponse } from '@tiphys/api';
import { labels } from '@tiphys/core';

export interface Identity extends GetUserInfoResponse {
  subject: string;
  preferredUsername?: string;
}

type Labels = Record<string, string>;

/** Replaces what the labels say of their object's creator, so that nobody can claim to be somebody else. */
export function withCreator(given: Labels | undefined, identity: Identity): Labels {
  const others = Object.entries(given ?? {}).filter(([key]) => !isCreatorLabel(key));
  return { ...Object.fromEntries(others), ...identityLabels(labels.creator, identity) };
}

export function isCreatorLabel(key: string): boolean {
  return key === labels.creator || key.startsWith(`${labels.creator}-`);
}

export function actorLabels(identity: Identity, action: string): Labels {
  return { ...identityLabels(labels.actor, identity), [labels.action]: action };
}

function identityLabels(key: string, { subject, email, preferredUsername }: Identity): Labels {
  return {
    [key]: labelValue(subject),
    ...(email && { [`${key}-email`]: labelValue(email.replace('@', '.at.')) }),
    ...(preferredUsername && { [`${key}-preferred-username`]: labelValue(preferredUsername) }),
  };
}

function labelValue(text: string): string {
  const legal = text.replaceAll(/[^\w.-]/g, '-').slice(-63);
  return legal.replaceAll(/^[_.-]+|[_.-]+$/g, '');
}
