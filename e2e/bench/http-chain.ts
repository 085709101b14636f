import { startEchoServer } from '../support/agent/fixtures.ts';
import { race } from './race/race.ts';
import { chain } from './race/specs.ts';
import { timed, timingUnits } from './race/timing.ts';

export default race({
  title: (size) => `A chain of ${size} HTTP steps, with the start of their agent`,
  size: 100,
  async engine(track, size) {
    const step = { http: { url: await startEchoServer(track.sandbox) } };
    await track.warmUp(chain(1, step));
    const figures = await timed(() => track.run('chain', chain(size, step)), track.controller);
    await track.check('chain', size);
    return figures;
  },
  units: timingUnits,
  ratios: (table) => [table.speedUp(2)],
});
