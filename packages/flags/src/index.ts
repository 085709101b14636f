// The flags that the controller and the server share, under the names that Argo's manifests pass.
export * from './command.ts';
export * from './values.ts';
export { InvalidArgumentError, Option } from '@commander-js/extra-typings';
