# Joins the observer and agent nodes to a world. The world's x and y are the scene's x and z, in metres.

# By name, each agent's index in the poses.
var indices = {}
var _missing = {}


## What the observers of a tree see, in the form that `observe` takes. It is rounded, so that a still player sends nothing.
static func viewpoints(tree):
	var all = []
	for node in tree.get_nodes_in_group("alibi_observers"):
		if node.enabled:
			var origin = node.global_transform.origin
			var ahead = -node.global_transform.basis.z
			var viewpoint = {"at": [round(origin.x * 8) / 8, round(origin.z * 8) / 8]}
			if node.focus_range > 0:
				viewpoint["range"] = node.focus_range
			else:
				viewpoint["heading"] = round(atan2(ahead.z, ahead.x) * 180 / PI)
			all.append(viewpoint)
	return all


func set_roster(names):
	indices = {}
	for index in range(names.size()):
		indices[names[index]] = index


func move_agents(world, poses):
	for node in world.get_tree().get_nodes_in_group("alibi_agents"):
		node.world = world
		var index = indices.get(node.agent_name, -1)
		if index < 0 and not _missing.has(node.agent_name):
			_missing[node.agent_name] = true
			push_warning('Alibi: the world has no agent "%s"; `roster` lists their names' % node.agent_name)
		var level = poses.level[index] if index >= 0 else 0
		if level > 0 and node.follows:
			var placed = node.global_transform
			placed.origin = Vector3(poses.x[index], placed.origin.y, poses.y[index])
			placed.basis = Basis(Vector3.UP, -poses.heading[index] - PI / 2) * Basis().scaled(placed.basis.get_scale())
			node.global_transform = placed
		if level != node.level:
			if level == 0 or node.level == 0:
				node.visible = level > 0
			node.level = level
			node.emit_signal("level_changed", level)


## Gives the agent nodes the events that are about them.
static func tell_agents(tree, events):
	var signals = {}
	for event in events:
		if event.kind == "turn":
			for action in event.turn.actions:
				_add(signals, action, ["acted", action])
		elif event.kind == "request":
			_add(signals, event.action, ["requested", event.action])
		elif event.kind == "cancel":
			_add(signals, event.action, ["cancelled", event.action, event.reason])
	if signals.size() > 0:
		for node in tree.get_nodes_in_group("alibi_agents"):
			for arguments in signals.get(node.agent_name, []):
				node.callv("emit_signal", arguments)


static func _add(signals, action, arguments):
	var agent = action.get("agent")
	signals[agent] = signals.get(agent, []) + [arguments]
