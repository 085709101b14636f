import { seconds } from './harness/benchmark.ts';
import { bareFanOut } from './race/floor.ts';
import { race } from './race/race.ts';
import { fanOut, standInStep } from './race/specs.ts';
import { timed, timingUnits } from './race/timing.ts';

export default race({
  title: (size) => `A fan-out of ${size} steps, pods that never run`,
  size: 5000,
  async engine(track, size, name) {
    track.startStandIn('Succeeded');
    await track.warmUp(fanOut(1, standInStep));
    const figures = await timed(() => track.run('fan-out', fanOut(size, standInStep)), track.controller);
    // Argo labels ten pods a second, whatever its settings.
    const tidying = name === 'tiphys' && { 'clean-up afterwards': await seconds(() => track.tidied()) };
    await track.check('fan-out', size);
    return { ...figures, ...tidying };
  },
  async floor(track, size) {
    track.startStandIn('Succeeded');
    return bareFanOut(track, size);
  },
  units: { ...timingUnits, 'clean-up afterwards': 's' },
  ratios: (table) => [table.speedUp(3), table.share('time', 'floor', 1.1)],
});
