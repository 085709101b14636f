import { bareFanOut } from './race/floor.ts';
import { race } from './race/race.ts';
import { fanOut, standInStep } from './race/specs.ts';
import { timed, timingUnits } from './race/timing.ts';

export default race({
  title: (size) => `A fan-out of ${size} steps with a database, pods that never run`,
  size: 100_000,
  hasDatabase: true,
  async engine(track, size) {
    track.startStandIn('Succeeded');
    await track.warmUp(fanOut(1, standInStep));
    const figures = await timed(() => track.run('fan-out', fanOut(size, standInStep)), track.controller);
    await track.check('fan-out', size);
    return { ...figures, 'peak memory': (await track.controller.usage()).peakMB };
  },
  async floor(track, size) {
    track.startStandIn('Succeeded');
    return bareFanOut(track, size);
  },
  units: { ...timingUnits, 'peak memory': 'MB' },
  ratios: (table) => [
    table.share('time', 'floor', 1.3),
    { name: 'peak memory', unit: 'MB', samples: table.samples('tiphys', 'peak memory'), target: { atMost: 700 } },
  ],
});
