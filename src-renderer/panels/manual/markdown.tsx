/** Shows Markdown as React elements. No text is ever read as HTML, and no link or picture leads out of the app. */
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { createElement, Fragment, type ReactNode } from 'react';
import { addressOf, anchorNamer } from './addresses';

/** What a page can refer to. */
export interface Library {
  hasPage(path: string): boolean;
  imageAt(path: string): string | undefined;
  open(address: string): void;
}

interface Page {
  path: string;
  library: Library;
  anchorOf(heading: string): string;
}

const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'" };

/** The lexer escapes inline text for HTML, which React would do a second time. */
function unescaped(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|#39);/g, (entity) => ESCAPES[entity]);
}

export function Markdown({ text, path, library }: { text: string; path: string; library: Library }): ReactNode {
  return nodesOf(Lexer.lex(text), { path, library, anchorOf: anchorNamer() });
}

function nodesOf(tokens: Token[], page: Page): ReactNode {
  return tokens.map((token, index) => <Fragment key={index}>{nodeOf(token as MarkedToken, page)}</Fragment>);
}

function nodeOf(token: MarkedToken, page: Page): ReactNode {
  switch (token.type) {
    case 'heading':
      return createElement(
        `h${token.depth}`,
        { 'data-anchor': page.anchorOf(token.text) },
        nodesOf(token.tokens, page),
      );
    case 'paragraph':
      return <p>{nodesOf(token.tokens, page)}</p>;
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return createElement(token.type, null, nodesOf(token.tokens, page));
    case 'list': {
      const items = token.items.map((item, index) => <li key={index}>{nodesOf(item.tokens, page)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return tableOf(token, page);
    case 'code':
      return createElement('pre', { tabIndex: 0 }, <code>{token.text}</code>);
    case 'codespan':
      return <code>{unescaped(token.text)}</code>;
    case 'link':
      return linkOf(token, page);
    case 'image': {
      const source = page.library.imageAt(addressOf(token.href, page.path) ?? '');
      return source ? <img src={source} alt={unescaped(token.text)} /> : unescaped(token.text);
    }
    case 'text':
      return 'tokens' in token && token.tokens ? nodesOf(token.tokens, page) : unescaped(token.text);
    case 'escape':
      return unescaped(token.text);
    case 'br':
    case 'hr':
      return createElement(token.type);
    case 'space':
    case 'def':
      return null;
    default:
      return token.raw;
  }
}

function tableOf({ header, rows, align }: Tokens.Table, page: Page): ReactNode {
  const cellsOf = (cells: Tokens.TableCell[], isHeader: boolean): ReactNode =>
    cells.map(({ text, tokens }, index) =>
      createElement(
        isHeader && text ? 'th' : 'td',
        { key: index, style: { textAlign: align[index] ?? undefined } },
        nodesOf(tokens, page),
      ),
    );
  // A wide table scrolls, which the keyboard must be able to do too.
  return createElement(
    'table',
    { tabIndex: 0 },
    <thead>
      <tr>{cellsOf(header, true)}</tr>
    </thead>,
    <tbody>
      {rows.map((row, index) => (
        <tr key={index}>{cellsOf(row, false)}</tr>
      ))}
    </tbody>,
  );
}

/** A link to anything but a page is shown as text, followed by where it leads. */
function linkOf({ href, text, tokens }: Tokens.Link, page: Page): ReactNode {
  const address = addressOf(href, page.path);
  const label = nodesOf(tokens, page);
  if (address === undefined || !page.library.hasPage(address.split('#')[0]))
    return (
      <>
        {label}
        {text !== href && <span className="muted"> ({address ?? href})</span>}
      </>
    );
  return (
    <PageLink address={address} open={page.library.open}>
      {label}
    </PageLink>
  );
}

export function PageLink({
  address,
  open,
  children,
}: {
  address: string;
  open(address: string): void;
  children: ReactNode;
}): ReactNode {
  return (
    <a
      href={`#${address}`}
      draggable={false}
      onClick={(event) => {
        event.preventDefault();
        open(address);
      }}
    >
      {children}
    </a>
  );
}
