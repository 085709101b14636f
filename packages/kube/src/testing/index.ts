export * from './manual-clock.ts';
export * from './mock-api.ts';
