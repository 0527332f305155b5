/** The part of the library that needs Node. */

import { AlibiError } from '../api/error';
import type { ProjectFiles } from '../api/types';
import { settingsText } from '../engine/project/loading/load';
import { PROJECT_FILE } from '../engine/project/source/source';
import { FileError } from '../files/file-error';
import { readProjectSource } from '../files/project-folder';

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
