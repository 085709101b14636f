import { growth } from './race/growth.ts';
import { fanOut, standInStep } from './race/specs.ts';

export default growth('a fan-out', (size) => fanOut(size, standInStep));
