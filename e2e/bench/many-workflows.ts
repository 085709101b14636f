import { bareFanOut } from './race/floor.ts';
import { race } from './race/race.ts';
import { single, standInStep } from './race/specs.ts';
import { timed, timingUnits } from './race/timing.ts';

export default race({
  title: (size) => `${size} one-step workflows, pods that never run`,
  size: 2000,
  async engine(track, size) {
    track.startStandIn('Succeeded');
    await track.warmUp(single(standInStep));
    const figures = await timed(() => track.run('many', single(standInStep), size), track.controller);
    await track.check('many', 1);
    return figures;
  },
  async floor(track, size) {
    track.startStandIn('Succeeded');
    return timed(() => bareFanOut(track.namespace, size));
  },
  units: timingUnits,
  ratios: (table) => [table.speedUp(2)],
});
