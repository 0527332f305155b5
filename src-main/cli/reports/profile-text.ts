import { countText, withCommas } from '../../engine/base/count-text';
import type { Place } from '../../engine/pddl/diagnostic';
import type { Profile } from '../../engine/tools/profile/profile';

const MOST_ALIBIS = 10;

export function profileText(profile: Profile): string {
  const { seconds, milliseconds, parts, isGrounded, actions, goals, alibis, failedGoals, neverRan } = profile;
  const cost = (spent: number): string => `${spent.toFixed(2).padStart(9)} ms `;
  const at = (place?: Place): string => (place ? `  [${place.file}:${place.line}]` : '');
  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ['', title, ...lines] : []);
  return [
    `${withCommas(Math.round(seconds))} world seconds took ${milliseconds.toFixed(1)} ms`,
    ...Object.entries(parts).flatMap(([name, spent]) => (spent > 0 ? `${cost(spent)} ${name}` : [])),
    ...section(
      isGrounded ? 'Actions, by the search for their finer steps' : 'Actions',
      actions.map(
        (each) =>
          `${cost(each.milliseconds)} ${each.name}${isGrounded ? ` of level ${each.level}` : ''}, ${countText(each.runs, 'run')}${at(each.place)}`,
      ),
    ),
    ...section(
      'Goals',
      goals.map(
        (each) =>
          `${cost(each.milliseconds)} ${each.agents}: ${each.text}, planned ${countText(each.searches, 'time')}${at(each.place)}`,
      ),
    ),
    ...section(
      alibis.length > MOST_ALIBIS ? `Alibis, the dearest ${MOST_ALIBIS} of ${alibis.length}` : 'Alibis',
      alibis
        .slice(0, MOST_ALIBIS)
        .map(
          (each) =>
            `${cost(each.milliseconds)} ${each.site}, ${each.at}, ${countText(each.turns, 'turn')} of level ${each.from}${each.failed ? ', failed' : ''}`,
        ),
    ),
    ...section(
      'Goals that failed',
      failedGoals.map(
        (each) =>
          `  ${each.text}, ${countText(each.times, 'time')} for ${countText(each.agentCount, 'agent')}${at(each.place)}\n    ${each.agent}, ${each.firstAt}: ${each.reason}`,
      ),
    ),
    ...section(
      'Actions that never ran',
      neverRan.map(({ name, place }) => `  ${name}${at(place)}`),
    ),
  ].join('\n');
}
