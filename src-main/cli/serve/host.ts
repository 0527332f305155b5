import { z } from 'zod';
import { checked, named, text } from '../../api/call';
import { checkProject } from '../../api/check';
import { AlibiError } from '../../api/error';
import { Game, methodsOf } from '../../api/game';
import { sourceOf } from '../../api/source';
import type { ProjectFiles } from '../../api/types';
import { LimitError } from '../../engine/base/job';
import { nearestName } from '../../engine/base/nearest-name';
import { requireRoomFor } from '../../engine/regions/map-kinds/load';
import { FileError } from '../../files/file-error';
import { checkOutputs, type NamedFile, ownFiles } from '../../files/outputs';
import { readProjectSource } from '../../files/project-folder';
import { readRunFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { readProject } from '../../library/node';
import { freeHeapBytes } from '../../workers/runtime/memory';
import { timedJob } from '../process/timed-job';
import { UnknownMethod } from './json-rpc';

const { isShortOfMemory } = timedJob();

const path = text.regex(/^[^\0]+$/, 'expected a path');
const projectShape = { path: path.optional(), files: z.record(z.string(), z.string()).optional() };
const openSchema = named({ ...projectShape, savedFile: path.optional() });
const checkSchema = named(projectShape);
const saveSchema = named({ file: path.optional() });

/** The methods of `alibi serve`: those of the one world that is open, and a few to open it. */
export class Host {
  private game: Game | undefined;
  /** The files that the open world was read from. */
  private projectFiles: NamedFile[] = [];
  private readonly own = new Map<string, (params: object) => unknown>([
    ['open', (params) => this.open(params)],
    ['check', (params) => check(filesOf(checked(checkSchema, params)))],
    ['reload', (params) => this.reload(params)],
    ['save', (params) => this.save(params)],
  ]);

  constructor(private readonly timeLimit?: number) {}

  readonly dispatch = async (method: string, params: object): Promise<unknown> => {
    try {
      return await (this.own.get(method) ?? this.ofWorld(method))(params);
    } catch (error) {
      if (error instanceof LimitError) throw new AlibiError('limit', error.message);
      throw error instanceof FileError ? new AlibiError('refused', error.message) : error;
    }
  };

  /** If it fails, the world that was open stays so. */
  open(params: object): { kind: string; time: number; notes: string[] } {
    const { path, files, savedFile, timeLimit, ...given } = params as Record<string, unknown>;
    const own = checked(openSchema, { path, files, savedFile });
    const source = sourceOf(filesOf(own));
    const options = {
      ...given,
      timeLimit: timeLimit ?? this.timeLimit,
      ...(own.savedFile && { saved: readRunFile(own.savedFile) }),
    };
    requireRoomFor(source, freeHeapBytes());
    const projectFiles = own.path === undefined ? [] : ownFiles(readProjectSource(own.path));
    this.game = new Game(source, options, isShortOfMemory);
    this.projectFiles = projectFiles;
    const { world, notes } = this.game;
    return { kind: world.definition.kind, time: world.time, notes };
  }

  private reload(params: object): unknown {
    const own = checked(checkSchema, params);
    const reload = this.ofWorld('reload');
    const files = filesOf(own);
    requireRoomFor(sourceOf(files), freeHeapBytes());
    const projectFiles = own.path === undefined ? [] : ownFiles(readProjectSource(own.path));
    const notes = reload({ files });
    this.projectFiles = own.path === undefined ? this.projectFiles : projectFiles;
    return notes;
  }

  private async save(params: object): Promise<unknown> {
    const { file } = checked(saveSchema, params);
    const save = this.ofWorld('save');
    checkOutputs([{ path: file, role: 'the saved run', kind: 'run' }], this.projectFiles);
    const saved = save({});
    return file === undefined ? saved : saveFile(file, `${saved}\n`);
  }

  private ofWorld(method: string): (params: object) => unknown {
    const { game } = this;
    const found = game?.methods.get(method);
    if (game && found) return (params) => game.call(found, params);
    const isOfSomeWorld = methodsOf('planning').has(method) || methodsOf('map').has(method);
    if (isOfSomeWorld && !game) throw new AlibiError('refused', 'no world is open; call "open" first');
    if (isOfSomeWorld) throw new UnknownMethod(`this kind of world has no method "${method}"`);
    const name = method.slice(0, 100);
    const nearest = nearestName(name, [...this.own.keys(), ...(game?.methods.keys() ?? [])]);
    throw new UnknownMethod(`there is no method "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
  }
}

function check(files: ProjectFiles): unknown {
  requireRoomFor(sourceOf(files), freeHeapBytes());
  return checkProject(files);
}

function filesOf({ path, files }: z.infer<typeof checkSchema>): ProjectFiles {
  if (path !== undefined && !files) return readProject(path);
  if (path === undefined && files) return files;
  throw new AlibiError('argument', 'give either "path" or "files"');
}
