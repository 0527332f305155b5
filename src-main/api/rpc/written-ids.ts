import { createScanner } from 'jsonc-parser';

/**
 * Returns the `id` of each request of a line as it is written, since parsing rounds a long number. The line must be
 * valid JSON: one request, or a batch.
 */
export function writtenIds(line: string): string[] {
  const requestDepth = line.startsWith('[') ? 2 : 1;
  const scanner = createScanner(line, true);
  const ids: string[] = [];
  let depth = 0;
  let request = 0;
  let key = '';
  let previous = '';
  for (scanner.scan(); scanner.getTokenOffset() < line.length; scanner.scan()) {
    const token = line.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (depth === requestDepth && previous === ':' && key === 'id') ids[request] = token;
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    else if (token === ',' && depth < requestDepth) request++;
    else if (token === ':') key = JSON.parse(previous);
    previous = token;
  }
  return ids;
}
