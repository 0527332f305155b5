import { Random } from '../../../src-main/engine/base/random';
import { loadAs } from '../../../src-main/engine/regions/map-kinds/load';
import { type TrafficScenario, trafficKind } from '../../../src-main/engine/regions/traffic/kind';

export function loadTraffic(settings: object, files: Record<string, string> = {}) {
  const text = JSON.stringify({ format: 1, kind: 'traffic', ...settings }, null, 1);
  const { scenario, diagnostics } = loadAs(trafficKind, { files: { 'alibi.json': text, ...files } });
  return { scenario: scenario as TrafficScenario | undefined, diagnostics, text };
}

export function trafficOf(settings: object, files?: Record<string, string>): TrafficScenario {
  const { scenario, diagnostics } = loadTraffic(settings, files);
  if (!scenario) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  return scenario;
}

/** An observer's path along the middle of random roads from the middle of the city, never back while there is a way on. */
export function tourOf({ town: { map } }: TrafficScenario, seed: number, seconds: number, speed = 10) {
  const random = new Random(seed, 7);
  let junction = map.junctionCount >> 1;
  const path = [{ time: 0, at: map.junctionPoint(junction) }];
  for (let back = -1; path[path.length - 1].time < seconds; ) {
    const links = [...map.mouths.items.subarray(map.mouths.starts[junction], map.mouths.starts[junction + 1])];
    const onward = links.filter((link) => link !== back || links.length === 1);
    const link = onward[random.below(onward.length)];
    back = link ^ 1;
    junction = map.origins[back];
    const line = map.lineAlong(link, 0.5);
    for (const at of [...(line.length > 2 ? line : []), map.junctionPoint(junction)]) {
      const last = path[path.length - 1];
      path.push({ time: last.time + Math.hypot(at[0] - last.at[0], at[1] - last.at[1]) / speed, at });
    }
  }
  return path;
}
