import { InvalidArgumentError } from 'commander';

export interface Stage {
  level: number;
  turns: number;
}

export function parseSchedule(text: string): Stage[] {
  return text.split(',').map((stage) => {
    const [, level, turns] = /^\s*(\d{1,9})\s*:\s*(\d{1,9})\s*$/.exec(stage) ?? [];
    if (!(Number(level) > 0))
      throw new InvalidArgumentError(`"${stage}" is not LEVEL:TURNS with a level from 1, as in 1:50,3:5.`);
    return { level: Number(level), turns: Number(turns) };
  });
}
