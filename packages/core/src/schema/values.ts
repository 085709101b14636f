import { artifact } from './artifacts.ts';
import { anyJson, anyText, both, extension, list, map, marker, struct, text, type Infer } from './builder.ts';
import { keySelector } from './kubernetes.ts';

const valueFrom = struct({
  path: text,
  jsonPath: text,
  jqFilter: text,
  event: text,
  parameter: text,
  expression: text,
  supplied: marker,
  configMapKeyRef: keySelector,
  secretKeyRef: extension(keySelector),
  default: anyText,
});

const parameter = struct(
  {
    value: anyText,
    default: anyText,
    valueFrom,
    globalName: text,
    enum: list(anyText),
    description: anyText,
    schema: extension(map(anyJson)),
  },
  { name: text },
);

/** The shape of both `arguments` and `inputs`. */
export const values = struct({ parameters: list(parameter), artifacts: list(artifact) });
export const outputsSchema = both(values, struct({ result: text, exitCode: text }));

export interface Parameter extends Infer<typeof parameter> {}
export interface Arguments extends Infer<typeof values> {}
export interface Inputs extends Infer<typeof values> {}
export interface Outputs extends Infer<typeof outputsSchema> {}
