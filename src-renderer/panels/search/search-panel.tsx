import './search.css';
import { CaseSensitive, Regex, Search, SearchX, WholeWord } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import type { SearchMatch, SearchResult } from '../../../src-main/contract/search';
import { call, isStopped } from '../../shell/bridge/call';
import type { PanelProps } from '../../shell/frame/panels';
import { documentState, useWorkspace } from '../../shell/project/store';
import { TextInput } from '../../shell/ui/inputs';
import { EmptyState, IconButton, Spacer } from '../../shell/ui/kit';
import { RowList } from '../../shell/ui/row-list';
import { errorText } from '../../shell/ui/toast';
import { textOf } from '../../shell/workspace/document';
import { documents } from '../../shell/workspace/documents';
import { revealPlace } from '../../shell/workspace/edits';
import { FileLabel } from '../editor/file-label';
import { useSearchQuery } from './store';

type Outcome = SearchResult | { fault: string };

/** A row is a match or a file's heading. A heading has the number of the file's matches, and leads to the first. */
type Row = { match: SearchMatch; count?: number };

const TYPING_PAUSE_MS = 120;

const OPTIONS = [
  { key: 'matchCase', icon: CaseSensitive, label: 'Match case' },
  { key: 'wholeWord', icon: WholeWord, label: 'Whole names only' },
  { key: 'isPattern', icon: Regex, label: 'Regular expression' },
] as const;

export default function SearchPanel({ visible }: PanelProps): ReactNode {
  const query = useSearchQuery();
  const outcome = useOutcome(visible);
  const toResults = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.currentTarget.closest('[data-panel]')?.querySelector<HTMLElement>('.ui-rows')?.focus();
  };
  return (
    <>
      <div className="search-form">
        <TextInput
          label="Find in files"
          placeholder="Find in files"
          data-autofocus
          value={query.text}
          onChange={(text) => useSearchQuery.setState({ text })}
          onFocus={({ target }) => target.select()}
          onKeyDown={toResults}
        />
        <span className="muted" role="status">
          {outcome && 'matches' in outcome && countText(outcome)}
        </span>
        {OPTIONS.map(({ key, icon, label }) => (
          <IconButton
            key={key}
            icon={icon}
            label={label}
            pressed={query[key]}
            onClick={() => useSearchQuery.setState({ [key]: !query[key] })}
          />
        ))}
      </div>
      {outcome && 'matches' in outcome ? (
        <Matches matches={outcome.matches} />
      ) : (
        <EmptyState icon={outcome ? SearchX : Search} title={outcome ? 'The search failed' : 'Search the project'}>
          {outcome?.fault ?? 'Type a name to find it in every file, unsaved text included.'}
        </EmptyState>
      )}
    </>
  );
}

function useOutcome(visible: boolean): Outcome | undefined {
  const query = useSearchQuery();
  const source = useWorkspace((state) => state.source);
  const disk = useWorkspace((state) => state.disk);
  const [outcome, setOutcome] = useState<Outcome>();
  useEffect(() => {
    if (!query.text) setOutcome(undefined);
    if (!visible || !query.text || !source || !disk) return;
    const outdated = new AbortController();
    const timer = setTimeout(() => {
      const dirty = [...documents.values()].filter(({ file }) => documentState(file)?.dirty);
      const unsaved = dirty.map((document): [string, string] => [document.file, textOf(document)]);
      call('search.find', { query, unsaved }, { signal: outdated.signal, label: 'Searching files' }).then(
        setOutcome,
        (error) => {
          if (!isStopped(error)) setOutcome({ fault: errorText(error) });
        },
      );
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [query, visible, source, disk]);
  return outcome;
}

function countText({ matches, complete }: SearchResult): string {
  const count = matches.length.toLocaleString('en');
  return complete ? `${count} ${matches.length === 1 ? 'match' : 'matches'}` : `The first ${count}`;
}

function Matches({ matches }: { matches: SearchMatch[] }): ReactNode {
  const rows = useMemo(() => rowsOf(matches), [matches]);
  if (rows.length === 0) {
    return (
      <EmptyState icon={SearchX} title="No matches">
        Try fewer letters, or turn an option off.
      </EmptyState>
    );
  }
  return (
    <RowList
      label="Matches"
      rows={rows}
      keyOf={({ match, count }) => (count ? match.file : `${match.file}:${match.line}:${match.column}`)}
      onActivate={({ match }) => revealPlace(match)}
      rowProps={({ match, count }) => ({ title: count ? match.file : `${match.file}:${match.line}` })}
      render={({ match, count }) =>
        count ? (
          <>
            <FileLabel file={match.file} />
            <Spacer />
            <span className="muted">{count}</span>
          </>
        ) : (
          <span className="search-match mono truncate">
            {match.before}
            <mark>{match.matched}</mark>
            {match.after}
          </span>
        )
      }
    />
  );
}

function rowsOf(matches: SearchMatch[]): Row[] {
  const counts = new Map<string, number>();
  for (const { file } of matches) counts.set(file, (counts.get(file) ?? 0) + 1);
  return matches.flatMap((match, index) =>
    matches[index - 1]?.file === match.file ? [{ match }] : [{ match, count: counts.get(match.file) }, { match }],
  );
}
