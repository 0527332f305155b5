import { readFileSync } from 'node:fs';

const NODES = ['alibi_world.gd', 'alibi_observer.gd', 'alibi_agent.gd'];

/** By path, the add-on's nodes for Godot 4. They differ from those for Godot 3 in three words. */
export function godot4Nodes(): [path: string, text: string][] {
  return NODES.map((name) => {
    const text = readFileSync(`integrations/godot/addons/alibi/nodes/${name}`, 'utf8')
      .replace(/^extends Spatial$/m, 'extends Node3D')
      .replace(/^export\(String, DIR\) var (\w+) =/gm, '@export_dir var $1: String =')
      .replace(/^export var (\w+) =/gm, '@export var $1 :=');
    return [
      `integrations/godot/godot4/${name}`,
      `# \`npm run generate\` writes this file from the node for Godot 3.\n${text}`,
    ];
  });
}
