/**
 * `workflowRestrictions`: what a submitter may set in a spec, and what is believed of a status. Workflows have no status
 * subresource, so the controller seals each status that it writes, and reviews each that it reads against that seal.
 */
export { readOpenFields } from './allow-list.ts';
export { restrictCollection, type CollectionSources } from './collection.ts';
export { hasCheckedSources, sealKeys, withoutSeal } from './private-annotations.ts';
export { storedReferences } from './reload.ts';
export { needsOriginal, reviewStatus, type Evidence, type Review } from './review.ts';
export { openSeal, sealOf, sealOn, type StatusRecord } from './seal.ts';
export { isRestricted } from './submission.ts';
