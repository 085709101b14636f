export { knownKinds, type KnownKind } from './known-kinds.ts';
export { rightsOf, type Rights, type RightsOptions } from './rights.ts';
export type { Role, Rule } from './roles.ts';
