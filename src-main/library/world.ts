import { AlibiError } from '../api/error';
import { Game, type PublicCall } from '../api/game';
import { sourceOf } from '../api/source';
import type { ProjectFiles, SpatialOptions, WorldOptions } from '../api/types';
import type { WORLD_CALLS } from '../api/world-calls';
import { kindOf } from '../engine/project/source/source';
import { games } from './games';
import type { SpatialWorld, World } from './methods';

type Results = { [Name in keyof typeof WORLD_CALLS]: ReturnType<(typeof WORLD_CALLS)[Name]['run']> };
type MapResults = Omit<Results, 'story' | 'counters'> & { story: Results['bodyStory'] };

/** The declared methods, less any whose call gives another result. It makes the compiler hold the two together. */
type Declared<Methods, Given> = {
  [Name in keyof Methods]: Name extends keyof Given
    ? Given[Name] extends (Methods[Name] extends (...args: never) => infer Result ? Result : Methods[Name])
      ? Methods[Name]
      : unknown
    : Methods[Name];
};

/**
 * Opens a planning project, and starts a run of it or goes on with a saved one. It throws an `AlibiError` with the
 * code `project` where the project has errors, and `refused` where a saved run does not fit it.
 */
export function openWorld(files: ProjectFiles, options: WorldOptions = {}): World {
  const source = sourceOf(files);
  const kind = kindOf(source);
  if (kind !== 'planning') throw new AlibiError('project', `this is a ${kind} world; open it with openSpatialWorld`);
  return withMethods(new Game(source, options)) as Declared<World, Results>;
}

/**
 * Opens a crowd, traffic or units project, and starts a run of it or goes on with a saved one. It throws an
 * `AlibiError` with the code `project` where the project has errors, and `refused` where it has changed since the save.
 */
export function openSpatialWorld(files: ProjectFiles, options: SpatialOptions = {}): SpatialWorld {
  const source = sourceOf(files);
  if (kindOf(source) === 'planning')
    throw new AlibiError('project', 'this is no crowd, traffic or units world; open it with openWorld');
  return withMethods(new Game(source, options)) as Declared<SpatialWorld, MapResults>;
}

/** An object with a method or a property for each of the game's calls. */
function withMethods(game: Game): object {
  const world = { notes: game.notes };
  games.set(world, game);
  for (const [name, entry] of game.methods) {
    const byName = argumentsByName(entry);
    const value = (...given: unknown[]): unknown => game.call(entry, byName(given));
    Object.defineProperty(world, name, {
      enumerable: true,
      configurable: true,
      ...(entry.method.arguments ? { value, writable: true } : { get: value }),
    });
  }
  return world;
}

/** Gives the function that turns a method's arguments into its call's parameters, by the rules of `Method.arguments`. */
function argumentsByName({ method, shape }: PublicCall): (given: unknown[]) => object {
  const names = Object.keys(method.arguments ?? {}).map((name) => name.replace('?', '').split('|'));
  return (given) => {
    const params: Record<string, unknown> = {};
    for (const [index, [name, nameOfList = name]] of names.entries()) {
      const value = given[index];
      if (name in shape) params[Array.isArray(value) ? nameOfList : name] = value;
      else Object.assign(params, value === undefined || typeof value === 'object' ? value : { site: value });
    }
    return params;
  };
}
