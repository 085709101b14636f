export * from './effective-spec.ts';
