import { z } from 'zod';
import type { Call, Driver, Method } from '../../src-main/api/call';
import { CALLS_BY_SUBJECT } from '../../src-main/api/world-calls';
import { signatureOf, wrapped } from './signature';

const COLUMNS = 120;
const WHICH_WORLDS = { planning: 'Planning worlds only. ', map: 'Maps only. ' };

const INTRODUCTION = `# Calls

<!-- \`npm run generate\` writes this page from the table of calls in src-main/api. -->

These are the methods of a running world. The library takes their arguments in order, as each heading's code shows.
\`alibi serve\` takes the same calls with the parameters by name, as the lists show:

\`\`\`js
world.pin(2, 'Abbey');
\`\`\`

\`\`\`json
{ "jsonrpc": "2.0", "id": 1, "method": "pin", "params": { "level": 2, "site": "Abbey" } }
\`\`\`

Times are world seconds since the run began. A map is a crowd, traffic or units world. The [embedding
guide](../guides/embedding.md) tells how to open a world and what its errors mean. The package's type declarations
describe each field of the results.
`;

/** The manual's page of all public calls. */
export function referencePage(): string {
  const sections = Object.entries(CALLS_BY_SUBJECT).map(([subject, calls]) => {
    const entries = Object.entries<Call<Driver, never>>(calls).flatMap(([name, entry]) =>
      entry.method ? entryOf(entry.method.name ?? name, entry, entry.method) : [],
    );
    return `## ${subject}\n\n${entries.join('\n')}`;
  });
  return [INTRODUCTION, ...sections].join('\n');
}

function entryOf(name: string, { summary, shape }: Call<Driver, never>, method: Method): string {
  const params = Object.entries(shape).map(([param, schema]) => {
    const optional = z.safeParse(schema, undefined).success ? ' (optional)' : '';
    const description = z.globalRegistry.get(schema)?.description ?? '';
    return `- ${wrapped(`\`${param}\`${optional}: ${description}`, COLUMNS - 2).join('\n  ')}\n`;
  });
  const text = wrapped(`${method.only ? WHICH_WORLDS[method.only] : ''}${summary}`, COLUMNS).join('\n');
  const code = `\`\`\`ts\n${signatureOf(name, method)}\n\`\`\``;
  return `### \`${name}\`\n\n${code}\n\n${text}\n${params.length > 0 ? `\n${params.join('')}` : ''}`;
}
