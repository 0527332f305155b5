import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { checked } from '../api/call';
import { AlibiError } from '../api/error';
import { sourceOf } from '../api/source';
import type { ProjectFiles } from '../api/types';
import { filePath } from '../engine/project/settings/schema-parts';
import { offsetPastDepth } from '../engine/project/settings/settings-file';
import { PROJECT_FILE } from '../engine/project/source/source';

const LEADS_OUTSIDE = /^\/|:|(^|\/)\.\.(\/|$)/;

const path = filePath
  .refine((file) => !LEADS_OUTSIDE.test(file))
  .optional()
  .catch(undefined);
const each = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.object(shape)).catch([]);

/** Whatever else is wrong with the settings is told when the project is opened. */
const pathsSchema = z
  .object({
    problem: path,
    map: path,
    network: path,
    levels: each({ domain: path, projection: path }),
    sites: each({ problem: path }),
  })
  .transform(({ levels, sites, ...own }) => [own, ...levels, ...sites].flatMap(Object.values).filter(Boolean))
  .catch([]);

/** Gathers the files that a project needs to run. `load` gives the text or bytes of one, by its path in the folder. */
export async function gatherProject(
  load: (path: string) => string | Uint8Array | Promise<string | Uint8Array>,
): Promise<ProjectFiles> {
  checked(z.object({ load: z.function() }), { load });
  const entry = async (file: string): Promise<[string, string | Uint8Array]> => {
    try {
      return [file, await load(file)];
    } catch (error) {
      throw new AlibiError('project', `${file} cannot be read: ${error instanceof Error ? error.message : error}`);
    }
  };
  const settings = await entry(PROJECT_FILE);
  const text = sourceOf(Object.fromEntries([settings])).files[PROJECT_FILE];
  const named = new Set<string>(offsetPastDepth(text) === undefined ? pathsSchema.parse(parse(text)) : []);
  return Object.fromEntries([settings, ...(await Promise.all([...named].map(entry)))]);
}
