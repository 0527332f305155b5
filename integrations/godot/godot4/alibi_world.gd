# `npm run generate` writes this file from the node for Godot 3.
## Runs an Alibi project. Put one in a scene, and it serves all the AlibiObserver and AlibiAgent nodes of the tree.
extends "../core/world.gd"
class_name AlibiWorld

## The folder that holds alibi.json.
@export_dir var project: String = ""
## The `alibi` executable. If this is empty, it is looked for in ALIBI_SERVER, next to the game, and on the PATH.
@export var server := ""
## Opens the project as soon as the scene is ready. Otherwise call `open`.
@export var opens_itself := true
## Calls `step` in each frame.
@export var running := true
## The world seconds that pass in a second of the game.
@export var time_scale := 1.0
## How long each frame may work ahead on alibis. With 0, a level that rises finds them all in one frame.
@export var prepare_milliseconds := 2.0
## Lets Alibi Studio attach to the game. A release build never allows that.
@export var allow_attach := false
## Records the run, so that `save_recording` can write it for the studio.
@export var record := false
