import { describe, expect, it } from 'vitest';
import { trafficOf } from '../../../support/traffic';
import { carsOf, runFor, start } from './cities';

const VIEW = { at: [280, 280], heading: 0, fieldOfView: 90, range: 70 };

describe.each(['stop', 'priority'])('steering among %s junctions', (control) => {
  const routes = [{ name: 'r', through: ['A1', 'B2'] }];
  const scenario = trafficOf({ cars: 60, maze: { columns: 7, rows: 7, loops: 0.8 }, frameRate: 10, control, routes });

  it('brings hidden cars into view at about their times, and not before', () => {
    const begun = runFor(start(scenario), 10, VIEW);
    const hidden = carsOf(begun).filter(({ id, x, y }) => id > 0 && Math.hypot(x - 300, y - 280) > 130);
    const lateness = hidden.slice(0, 5).map(({ id }, at) => {
      const seconds = 130 + 10 * at;
      const ordered = begun.fork();
      expect(ordered.order({ tool: 'steer', body: id, amount: seconds })).toContain('will enter the view');
      const simulation = ordered.fork();
      const isOnSeenRoad = ({ id: car, x, y }) =>
        car === id && x > 276 && Math.min(x - 280, Math.abs(y - 280)) < 4 && Math.hypot(x - 280, y - 280) < 74;
      while (simulation.time < 400 && !carsOf(runFor(simulation, 1, VIEW)).some(isOnSeenRoad));
      return simulation.time - 10 - seconds;
    });
    expect(lateness.filter((seconds) => seconds < -3 || seconds > 15)).toEqual([]);
  });

  it('refuses what it cannot do, and changes nothing', () => {
    const simulation = runFor(start(scenario), 10, VIEW);
    const far = carsOf(simulation).find(({ id, x, y }) => id > 0 && x + y < 250).id;
    const before = structuredClone(simulation.snapshot());
    const steer = (body: number, amount?: number) => () => simulation.order({ tool: 'steer', body, amount });
    expect(steer(far, 2)).toThrow(/needs at least \d+ s/);
    expect(steer(far)).toThrow('Give the seconds');
    expect(steer(0, 100)).toThrow('has a route of its own');
    expect(steer(60, 100)).toThrow('Choose a car');
    expect(simulation.snapshot()).toEqual(before);
    runFor(simulation, 1);
    expect(steer(far, 100)).toThrow('no way to a road that is in view');
  });
});
