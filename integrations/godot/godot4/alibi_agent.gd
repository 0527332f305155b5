# `npm run generate` writes this file from the node for Godot 3.
## Stands for one agent of a planning world. It goes where the agent goes, with its -z axis ahead, and keeps its height.
extends Node3D
class_name AlibiAgent

## A turn has ended in which the agent did this action.
signal acted(action)
## The game is asked to carry out this action, and to `report` on it.
signal requested(action)
## A requested action is taken back.
signal cancelled(action, reason)
## The agent now runs at this level. At 0 it is not in the world, and the node is hidden.
signal level_changed(level)

## The agent's world-wide name, such as `ann` or `Ashford/ann`.
@export var agent_name := ""
## Turn this off for an agent that the game moves itself, such as the player.
@export var follows := true

## The AlibiWorld sets these two in each step.
var world = null
var level = -1


func _enter_tree():
	add_to_group("alibi_agents")


## The agent's place, action, goal and plan, or null before the world's first step.
func status():
	return world.agent(agent_name) if world else null
