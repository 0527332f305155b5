# `npm run generate` writes this file from the node for Godot 3.
## Tells the world where the player is and looks. Make it a child of the camera or of the player.
extends Node3D
class_name AlibiObserver

## The places within so many metres get the finest level. With 0, each site as a whole gets a level by its distance.
@export var focus_range := 0.0
@export var enabled := true


func _enter_tree():
	add_to_group("alibi_observers")
