export { readOpenFields } from './allow-list.ts';
export { restrictCollection } from './collection.ts';
export { storedReferences } from './reload.ts';
export { isRestricted } from './submission.ts';
