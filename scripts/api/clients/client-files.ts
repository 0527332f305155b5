import { clientModel } from './client-model';
import { csharpCalls } from './csharp-calls';
import { csharpTypes, csharpWire } from './csharp-types';
import { gdscriptCalls } from './gdscript-calls';
import { godot4Nodes } from './godot4-nodes';
import { PACKAGE, unityMetaFiles } from './unity-meta';

/** The generated files of the clients in `integrations`, each with its path. */
export function* clientFiles(): Generator<[path: string, text: string]> {
  const model = clientModel();
  yield [`${PACKAGE}/Runtime/Generated/Calls.cs`, csharpCalls(model)];
  yield [`${PACKAGE}/Runtime/Generated/Types.cs`, csharpTypes(model)];
  yield [`${PACKAGE}/Runtime/Generated/Wire.cs`, csharpWire(model)];
  yield* unityMetaFiles();
  yield ['integrations/godot/addons/alibi/core/calls.gd', gdscriptCalls(model)];
  yield* godot4Nodes();
}
