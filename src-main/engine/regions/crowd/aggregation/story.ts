import type { Episode, Story } from '../../map/views';
import { INDIVIDUAL } from '../model/model';
import { AGGREGATE, SHARED_MIND } from './aggregates/aggregate';
import { ALONE, type LevelChange } from './aggregates/level-change-log';
import type { AggregateRoster } from './aggregates/roster';
import type { Recall } from './minds/pool';

const MEMORY: Record<Recall, string> = {
  individuals: 'each member',
  spread: 'only the spread of its members',
  nothing: 'nothing of its members',
};

function companyText({ level, company }: LevelChange): string {
  if (company.length === 0) return '';
  return level === AGGREGATE
    ? `, in an aggregate of ${company.length}`
    : `, of one mind with ${company.length - 1} more`;
}

/** Splits the episodes of a person's story where its level changed, and adds with whom it went. */
export function withAlibi(own: Story, person: number, id: number, roster: AggregateRoster): Story {
  const { levelChanges: kept, isWhole } = roster.levelChanges.of(person);
  const levelChanges = (isWhole ? [{ start: -Infinity, level: INDIVIDUAL, company: ALONE }, ...kept] : kept).filter(
    (levelChange, index, all) =>
      levelChange.level !== all[index - 1]?.level || levelChange.company !== all[index - 1].company,
  );
  const episodes = own.episodes.flatMap((episode) =>
    levelChanges.flatMap((levelChange, index): Episode[] => {
      const until = levelChanges[index + 1]?.start ?? Infinity;
      const start = Math.max(episode.start, levelChange.start);
      const end = Math.min(episode.end, until);
      const isMoment = episode === own.episodes.at(-1) && start === end && until > end;
      if (start >= end && !isMoment) return [];
      const others = [...episode.others, ...levelChange.company.filter((other) => other !== id)];
      return [{ start, end, level: levelChange.level, text: episode.text + companyText(levelChange), others }];
    }),
  );
  const aggregate = roster.of(person);
  if (!aggregate) return { ...own, episodes };
  const { mind, size, hasBodies } = aggregate;
  const facts: Story['facts'] = mind
    ? [
        [hasBodies ? 'Shared mind' : 'Aggregate', `${size} people at ${mind.speed.value.toFixed(2)} m/s`],
        ['It remembers', MEMORY[mind.recall]],
      ]
    : [];
  return { ...own, episodes, level: hasBodies ? SHARED_MIND : AGGREGATE, facts: [...own.facts, ...facts] };
}
