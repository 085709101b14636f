// The Kubernetes rights that a workflow's service accounts need, on every branch that it can reach.
//
// It reads the text alone. A right that hangs on an unknown value is reported as such, and never granted by a wildcard.
export { knownKinds, type KnownKind } from './known-kinds.ts';
export { rightsOf, type Rights, type RightsOptions } from './rights.ts';
export type { Role, Rule } from './roles.ts';
