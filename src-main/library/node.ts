/** The part of the library that needs Node. */

import { z } from 'zod';
import { checked, named } from '../api/call';
import { AlibiError } from '../api/error';
import { attachable } from '../api/rpc/studio-link';
import type { ProjectFiles } from '../api/types';
import { settingsText } from '../engine/project/loading/load';
import { PROJECT_FILE } from '../engine/project/source/source';
import { FileError } from '../files/file-error';
import { readProjectSource } from '../files/project-folder';
import { openStudioPort } from '../files/sockets/studio-port';
import { games } from './games';
import type { SpatialWorld, World } from './methods';

const attachSchema = named({ name: z.string().min(1).max(100).optional(), path: z.string().optional() });

/** Reads the project at a folder, an alibi.json or a PDDL file, whatever the encoding of its texts. */
export function readProject(path: string): ProjectFiles {
  if (typeof path !== 'string') throw new AlibiError('argument', 'path: expected a string');
  try {
    const { source } = readProjectSource(path);
    return { ...source.files, ...source.binaries, [PROJECT_FILE]: settingsText(source) };
  } catch (error) {
    throw error instanceof FileError ? new AlibiError('project', error.message) : error;
  }
}

/**
 * Lets the studio of the same user on this computer attach to a world, until `close` is called or the process ends. The
 * studio lists it under `name`, and can open the project at `path`. It is served while Node's event loop turns.
 */
export async function allowAttach(
  world: World | SpatialWorld,
  options: { name?: string; path?: string } = {},
): Promise<{ close(): void }> {
  const { name, path } = checked(attachSchema, options);
  const game = games.get(world);
  if (!game) throw new AlibiError('argument', 'world: expected what openWorld or openSpatialWorld gave');
  return openStudioPort(attachable(game, name, path)).catch((error: Error) => {
    throw new AlibiError('refused', `no studio can attach: ${error.message}`);
  });
}
