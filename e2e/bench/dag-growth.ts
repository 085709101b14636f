import { growth } from './race/growth.ts';
import { layers, standInStep } from './race/specs.ts';

export default growth('a layered DAG', (size) => layers(size, standInStep));
