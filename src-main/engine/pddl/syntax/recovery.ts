import type { Diagnostic } from '../diagnostic';
import { ACTION_FIELDS, DOMAIN_SECTIONS, PROBLEM_SECTIONS, UNSUPPORTED_SECTIONS } from '../keywords';
import type { LineIndex } from './line-index';
import { scan } from './scanner';
import { StretchRepair, type Token, type TokenRange } from './stretch-repair';

/*
 * Sections and the fields of actions stand at a known depth. They cut the text into stretches whose
 * parentheses are counted apart, so a fault in one stretch never spills into the next.
 */

const FIELDS = new Set([...ACTION_FIELDS, ':duration', ':condition']);
const SECTIONS = new Set([...DOMAIN_SECTIONS, ...PROBLEM_SECTIONS, ...UNSUPPORTED_SECTIONS.keys()]);
const SECTIONS_WITH_FIELDS = new Set([':action', ':durative-action', ':process', ':event', ':task', ':method', ':htn']);
/** These words are also requirements or fields, so a missing parenthesis before them is not a mistake. */
const ALSO_PLAIN_WORDS = new Set([':constraints', ':task', ':htn', ':expansion']);

/** How many lists enclose this keyword in a well-formed file. */
export function anchorDepth(keyword: string): number | undefined {
  return FIELDS.has(keyword) || SECTIONS.has(keyword) ? 2 : undefined;
}

function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  scan(text, {
    open: (start) => tokens.push({ kind: 'open', text: '(', start, end: start + 1 }),
    close: (start) => tokens.push({ kind: 'close', text: ')', start, end: start + 1 }),
    word: (word) => tokens.push(word),
  });
  return tokens;
}

function cutAtAnchors(tokens: Token[]): TokenRange[] {
  const stretches: TokenRange[] = [{ tokens: [], depth: 0, lacksOpening: false }];
  let inDefinition = false;
  let hasFields = false;
  tokens.forEach((token, index) => {
    const opened = tokens[index - 1]?.kind === 'open';
    const isDefinition = token.text === 'define' && (tokens[index + 1]?.kind === 'open' || (opened && index <= 2));
    const isSection = inDefinition && SECTIONS.has(token.text) && (opened || !ALSO_PLAIN_WORDS.has(token.text));
    if (isDefinition || isSection) {
      const opening = opened ? stretches[stretches.length - 1].tokens.splice(-1) : [];
      stretches.push({ tokens: opening, depth: isSection ? 1 : 0, lacksOpening: !opened });
      inDefinition = true;
      hasFields = SECTIONS_WITH_FIELDS.has(token.text);
    } else if (hasFields && FIELDS.has(token.text)) {
      stretches.push({ tokens: [], depth: 2, lacksOpening: false });
    }
    stretches[stretches.length - 1].tokens.push(token);
  });
  return stretches;
}

/** Returns the tokens of `text` with balanced parentheses. A parenthesis that was added has an empty span. */
export function repairParentheses(text: string, lines: LineIndex): { tokens: Token[]; diagnostics: Diagnostic[] } {
  const repair = new StretchRepair(text, lines);
  const stretches = cutAtAnchors(tokenize(text));
  stretches.forEach((stretch, index) => {
    repair.mend(stretch, stretches[index + 1]?.depth ?? 0);
  });
  return repair;
}
