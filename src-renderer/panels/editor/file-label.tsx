import { Braces, File, FileCode, ListOrdered, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { baseName } from '../../shell/project/paths';
import { useLevelOf } from '../../shell/project/settings';
import { LevelBadge } from '../../shell/ui/kit';

const ICONS: [RegExp, LucideIcon][] = [
  [/\.pddl$/i, FileCode],
  [/\.json$/i, Braces],
  [/\.(plan|script|soln)$/i, ListOrdered],
];

/** Shows a file's name after its icon, or after its level's badge if it is a domain. */
export function FileLabel({ file, name = baseName(file) }: { file: string; name?: string }): ReactNode {
  const level = useLevelOf(file);
  const Icon = ICONS.find(([pattern]) => pattern.test(file))?.[1] ?? File;
  return (
    <>
      <span className="ui-file-icon" aria-hidden>
        {level ? <LevelBadge level={level} /> : <Icon size={14} />}
      </span>
      <span className="truncate">{name}</span>
    </>
  );
}
