export * from './command.ts';
export * from './values.ts';
export { InvalidArgumentError, Option } from '@commander-js/extra-typings';
