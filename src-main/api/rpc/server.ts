import { z } from 'zod';
import { LimitError } from '../../engine/base/job';
import { nearestName } from '../../engine/base/nearest-name';
import { kindOf, namedKind, type ProjectSource } from '../../engine/project/source/source';
import type { SpatialFrame } from '../../engine/regions/map/views';
import { requireRoomFor } from '../../engine/regions/map-kinds/load';
import type { Positions } from '../agent-types';
import { checked, named, text } from '../call';
import { checkProject } from '../check';
import { AlibiError } from '../error';
import { Game, methodsOf } from '../game';
import { jsonFilesSchema } from '../journal-entries';
import { sourceOf } from '../source';
import type { ProjectFiles } from '../types';
import { BinaryReply } from './binary-reply';
import { type Reply, replyAtOnce, UnknownMethod } from './json-rpc';
import { type Attachable, attachable } from './studio-link';

/** It rises when a client of the last version could no longer talk to the server. */
export const PROTOCOL_VERSION = 1;

/** How a server reads and writes the files that requests name. Each function throws an `AlibiError` where it cannot. */
export interface Disk {
  readProject(path: string): ProjectFiles;
  /** Tells that the open world now runs the project at this path, or one that was given as `files`. */
  noteProject?(path: string | undefined): void;
  readRun(path: string): string;
  /** It may give a promise only where the server is asked through `replyTo`. */
  writeRun(path: string, text: string, kind: 'run' | 'recording'): void | Promise<void>;
}

/** What the program around a server gives it. */
export interface Surroundings {
  /** The seconds after which a request gives up, unless `open` names others. By default there is no limit. */
  timeLimit?: number;
  /** Without it, a request that names a file is refused. */
  disk?: Disk;
  /** Lets studios attach to a world that `open` has opened, or to none, in place of the one before. If it throws, so does `open`. */
  offer?(game: Attachable | undefined): void;
  memory?: { freeBytes(): number; isShort?(): boolean };
}

const path = text.regex(/^[^\0]+$/, 'expected a path');
const projectShape = { path: path.optional(), files: jsonFilesSchema.optional() };
const attachSchema = z.union([z.boolean(), z.string().min(1).max(100)], "expected true, false or the game's name");
const openSchema = named({
  ...projectShape,
  savedFile: path.optional(),
  attach: attachSchema.optional(),
  only: z.enum(['planning', 'map']).optional(),
});
const stepSchema = named({
  seconds: z.number().min(0),
  observe: z.custom<object>((value) => value !== null && typeof value === 'object', 'expected an object').optional(),
  prepare: z.number().min(0).optional(),
});
const projectSchema = named(projectShape);
const fileSchema = named({ file: path.optional() });
const helloSchema = named({ token: text.optional() });
const binarySchema = named({ binary: z.boolean().optional() });

/**
 * The methods of `alibi serve`: those of the one world that is open, and a few to open it. It needs nothing but the
 * language, so pipes, sockets and the C library all put the same server behind their own transport.
 */
export class Server {
  private game: Game | undefined;
  private readonly own = new Map<string, (params: object) => unknown>([
    ['hello', (params) => this.hello(params)],
    ['open', (params) => this.open(params)],
    ['check', (params) => checkProject(this.filesOf(checked(projectSchema, params)))],
    ['reload', (params) => this.reload(params)],
    ['save', (params) => this.write('save', params)],
    ['recording', (params) => this.write('recording', params)],
    ['step', (params) => this.step(params)],
    ['positions', (params) => this.bodies('positions', params)],
    ['frame', (params) => this.bodies('frame', params)],
  ]);

  constructor(private readonly surroundings: Surroundings = {}) {}

  /** The reply to one line of JSON-RPC. It never throws. */
  answer(line: string): Reply {
    return replyAtOnce(line, this.dispatch);
  }

  /** Makes one call, and gives its result or throws its error. */
  readonly dispatch = (method: string, params: object): unknown => {
    try {
      return (this.own.get(method) ?? this.ofWorld(method))(params);
    } catch (error) {
      throw error instanceof LimitError ? new AlibiError('limit', error.message) : error;
    }
  };

  private get disk(): Disk {
    const { disk } = this.surroundings;
    if (disk) return disk;
    throw new AlibiError('refused', 'this server cannot read or write files; pass their contents instead');
  }

  private hello(params: object): { protocol: number; kind: string | null; time: number | null } {
    checked(helloSchema, params);
    const world = this.game?.world;
    return { protocol: PROTOCOL_VERSION, kind: world?.definition.kind ?? null, time: world?.time ?? null };
  }

  /** If it fails, the world that was open stays so. */
  private open(params: object): { kind: string; time: number; notes: string[] } {
    const { path, files, savedFile, timeLimit, attach, only, ...given } = params as Record<string, unknown>;
    const own = checked(openSchema, { path, files, savedFile, attach, only });
    if (own.attach && !this.surroundings.offer) throw new AlibiError('refused', 'no studio can attach to this server');
    const source = sourceOf(this.filesOf(own));
    if (own.only) requireKind(source, own.only);
    const options = {
      ...given,
      timeLimit: timeLimit ?? this.surroundings.timeLimit,
      ...(own.savedFile && { saved: this.disk.readRun(own.savedFile) }),
    };
    const game = new Game(source, options, this.surroundings.memory?.isShort);
    const name = typeof own.attach === 'string' ? own.attach : undefined;
    this.surroundings.offer?.(own.attach ? attachable(game, name, own.path) : undefined);
    this.surroundings.disk?.noteProject?.(own.path);
    this.game = game;
    const { world, notes } = game;
    return { kind: world.definition.kind, time: world.time, notes };
  }

  /** The clock moves last, so a step that fails before that loses no events. */
  private step(params: object): unknown {
    const { seconds, observe, prepare } = checked(stepSchema, params);
    if (observe) this.ofWorld('observe')(observe);
    if (prepare) this.ofWorld('prepare')({ milliseconds: prepare });
    return this.ofWorld('advance')({ seconds });
  }

  private reload(params: object): unknown {
    const own = checked(projectSchema, params);
    const notes = this.ofWorld('reload')({ files: this.filesOf(own) });
    if (own.path !== undefined) this.disk.noteProject?.(own.path);
    return notes;
  }

  private write(method: 'save' | 'recording', params: object): unknown {
    const { file } = checked(fileSchema, params);
    const saved = this.ofWorld(method)({});
    return file === undefined ? saved : this.disk.writeRun(file, `${saved}\n`, method === 'save' ? 'run' : 'recording');
  }

  private bodies(method: 'positions' | 'frame', params: object): unknown {
    const { binary, ...given } = params as Record<string, unknown>;
    const isBinary = checked(binarySchema, { binary }).binary;
    const result = this.ofWorld(method)(given);
    if (!isBinary) return result;
    if (method === 'positions') return BinaryReply.ofPositions(result as Positions, this.game?.world.time ?? 0);
    if (Array.isArray(given.layers) && given.layers.length > 0)
      throw new AlibiError(
        'argument',
        'layers: a binary reply has no overlays; ask for them in a request of their own',
      );
    return BinaryReply.ofFrame(result as SpatialFrame);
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

  private filesOf({ path, files }: z.infer<typeof projectSchema>): ProjectFiles {
    const found = path === undefined ? files : files ? undefined : this.disk.readProject(path);
    if (!found) throw new AlibiError('argument', 'give either "path" or "files"');
    const { memory } = this.surroundings;
    if (memory) requireRoomFor(sourceOf(found), memory.freeBytes());
    return found;
  }
}

/** A project file that names no known kind is left for the loader, which reports that at its place. */
function requireKind(source: ProjectSource, wanted: 'planning' | 'map'): void {
  const kind = kindOf(source);
  if (kind !== namedKind(source) || (kind === 'planning') === (wanted === 'planning')) return;
  const instead = wanted === 'planning' ? 'a planning world' : 'a crowd, traffic or units';
  throw new AlibiError('argument', `this is a ${kind} project, and not ${instead}`);
}
