import './manual.css';
import { ArrowLeft, List, Maximize2, Minimize2, X } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { CONTENTS, closeHelp, showHelp, useHelp } from '../../shell/frame/help';
import { EmptyState, IconButton, Toolbar } from '../../shell/ui/kit';
import { type Library, Markdown, PageLink } from './markdown';
import { IMAGES, PAGES, pageAt } from './pages';
import { search, sectionsOf } from './search';

const LIBRARY: Library = {
  hasPage: (path) => pageAt(path) !== undefined,
  imageAt: (path) => IMAGES.get(path),
  open: showHelp,
};

/** How far each visit was scrolled, so that Back returns to the same line. */
const scrolled = new WeakMap<object, number>();

function goBack(): void {
  useHelp.setState(({ visited }) => ({ visited: visited.slice(0, -1) }));
}

/** The manual, in a pane beside the dock. It stays open when the project changes, so a tutorial can be followed. */
export default function Manual(): ReactNode {
  const visited = useHelp((state) => state.visited);
  const visit = visited.at(-1);
  const [isWide, setWide] = useState(false);
  // A search ends when a page is opened.
  const [typed, setTyped] = useState({ visit, text: '' });
  const query = typed.visit === visit ? typed.text : '';
  return (
    <aside className="manual" aria-label="Manual" data-wide={isWide}>
      <Toolbar label="Pages of the manual">
        <IconButton icon={ArrowLeft} label="Previous page" disabled={visited.length < 2} onClick={goBack} />
        <IconButton icon={List} label="Contents" onClick={() => showHelp(CONTENTS)} />
        <input
          className="ui-input"
          type="search"
          aria-label="Search the manual"
          placeholder="Search the manual"
          value={query}
          onChange={({ target }) => setTyped({ visit, text: target.value })}
        />
        <IconButton
          icon={isWide ? Minimize2 : Maximize2}
          label={isWide ? 'Narrow the manual' : 'Widen the manual'}
          onClick={() => setWide(!isWide)}
        />
        <IconButton icon={X} label="Close the manual" onClick={closeHelp} />
      </Toolbar>
      {query.trim() ? <Hits query={query} /> : visit && <Page visit={visit} />}
    </aside>
  );
}

function Page({ visit }: { visit: { address: string } }): ReactNode {
  const [path, anchor] = visit.address.split('#');
  const article = useRef<HTMLElement>(null);
  const content = useMemo(
    () => <Markdown path={path} text={pageAt(path) ?? '# The manual has no such page'} library={LIBRARY} />,
    [path],
  );
  useLayoutEffect(() => {
    const page = article.current;
    if (!page) return;
    const heading = [...page.querySelectorAll<HTMLElement>('[data-anchor]')].find(
      ({ dataset }) => dataset.anchor === anchor,
    );
    const top = scrolled.get(visit);
    const place = (): void => page.scrollTo({ top: top ?? heading?.offsetTop ?? 0 });
    place();
    page.focus();
    // A picture that arrives late moves the text below it.
    page.addEventListener('load', place, { capture: true });
    // Scroll events come only with frames, so the last one may be late when the page is left.
    const stop = useHelp.subscribe(() => scrolled.set(visit, page.scrollTop));
    return () => {
      stop();
      page.removeEventListener('load', place, { capture: true });
    };
  }, [visit, anchor]);
  return (
    <article
      ref={article}
      className="manual-page selectable"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
      tabIndex={0}
      onScroll={({ currentTarget }) => scrolled.set(visit, currentTarget.scrollTop)}
    >
      {content}
    </article>
  );
}

function Hits({ query }: { query: string }): ReactNode {
  const sections = useMemo(() => sectionsOf(PAGES), []);
  const hits = search(sections, query);
  if (hits.length === 0) return <EmptyState title="No section holds all of these words" />;
  return (
    <ul className="manual-page manual-hits" aria-label="Sections found">
      {hits.map(({ address, heading, pageTitle }) => (
        <li key={address}>
          <PageLink address={address} open={showHelp}>
            {heading}
            {heading !== pageTitle && <small className="muted">{pageTitle}</small>}
          </PageLink>
        </li>
      ))}
    </ul>
  );
}
