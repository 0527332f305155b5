import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { checked } from '../api/call';
import { AlibiError } from '../api/error';
import { sourceOf } from '../api/source';
import type { ProjectFiles } from '../api/types';
import { filePath } from '../engine/project/settings/schema-parts';
import { offsetPastDepth } from '../engine/project/settings/settings-file';
import { folderOf } from '../engine/project/source/inner-source';
import { PROJECT_FILE } from '../engine/project/source/source';

const LEADS_OUTSIDE = /^\/|:|(^|\/)\.\.(\/|$)/;

const path = filePath
  .refine((file) => !LEADS_OUTSIDE.test(file))
  .optional()
  .catch(undefined);
const each = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.object(shape)).catch([]);

const crowd = z.object({ map: path }).optional().catch(undefined);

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

/** The settings files of the crowd and traffic projects within a planning project. */
const mapsSchema = z
  .object({ crowd, sites: each({ crowd }), travel: z.object({ traffic: path }).catch({}) })
  .transform(({ sites, travel, ...own }) => [...[own, ...sites].map((site) => site.crowd?.map), travel.traffic])
  .transform((files) => files.filter((file) => file !== undefined))
  .catch([]);

/** Gathers the files that a project needs to run. `load` gives the text or bytes of one, by its path in the folder. */
export async function gatherProject(
  load: (path: string) => string | Uint8Array | Promise<string | Uint8Array>,
): Promise<ProjectFiles> {
  checked(z.object({ load: z.function() }), { load });
  const entry = async (file: string): Promise<[string, string | Uint8Array]> => {
    try {
      const content = await load(file);
      // The readers of some hosts, such as QuickJS, give null in place of throwing.
      if (content == null) throw new Error('no such file');
      return [file, content];
    } catch (error) {
      throw new AlibiError('project', `${file} cannot be read: ${error instanceof Error ? error.message : error}`);
    }
  };
  const withNamed = async (file: string): Promise<[string, string | Uint8Array][]> => {
    const settings = await entry(file);
    const { files, maps } = namedBy(...settings);
    const [own, inner] = await Promise.all([Promise.all(files.map(entry)), Promise.all(maps.map(withNamed))]);
    return [settings, ...own, ...inner.flat()];
  };
  return Object.fromEntries(await withNamed(PROJECT_FILE));
}

/**
 * What a settings file needs in order to run, by paths that stay within the project's folder: plain `files`, and the
 * settings files of `maps`, which name files of their own.
 */
export function namedBy(file: string, settings: string | Uint8Array): { files: string[]; maps: string[] } {
  const text = sourceOf({ [PROJECT_FILE]: settings }).files[PROJECT_FILE];
  const written: unknown = offsetPastDepth(text) === undefined ? parse(text) : undefined;
  const files = new Set<string>(pathsSchema.parse(written).map((name) => folderOf(file) + name));
  const maps = new Set(file === PROJECT_FILE ? mapsSchema.parse(written).filter((name) => name !== file) : []);
  return { files: [...files], maps: [...maps] };
}
