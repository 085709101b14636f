import type { WorkflowSpec } from '@tiphys/core';
import type { Catalog } from './catalog.ts';
import type { GlobalOutputs } from './global-outputs.ts';
import type { InputDefaults } from './input-defaults.ts';
import type { Scope } from './scope.ts';
import type { SureCalls } from './sure-calls.ts';
import type { TypedParameters } from './typed-parameters.ts';

/** What all the checks of one workflow share. */
export interface Context {
  readonly lint: boolean;
  /** The spec is a WorkflowTemplate's, and may leave things to the workflows that use it. */
  readonly reusable: boolean;
  /** The spec as it would run, with its defaults. */
  readonly spec: WorkflowSpec;
  readonly globals: Scope;
  readonly catalog: Catalog;
  readonly globalOutputs: GlobalOutputs;
  readonly inputDefaults: InputDefaults;
  readonly sureCalls: SureCalls;
  readonly typed: TypedParameters;
}
