# The runner for Godot. ../support/route.ts says what a runner does.
extends SceneTree

const AlibiWorld = preload("res://addons/alibi/nodes/alibi_world.gd")
const JsonText = preload("res://addons/alibi/core/json_text.gd")
const Platform = preload("res://addons/alibi/nodes/platform.gd")
const CODES = {"project": 1, "refused": 2, "limit": 3, "method": -32601, "argument": -32602}

var world = AlibiWorld.new()


func _idle(_delta):
	# This ends the game after this frame, even if an error ends this function.
	quit()
	world.opens_itself = false
	root.add_child(world)
	world._start_server()
	var steps = File.new()
	steps.open(Platform.environment("ALIBI_STEPS"), File.READ)
	for line in steps.get_as_text().split("\n", false):
		var step = parse_json(line)
		var result = _play(step.method, step.params)
		var error = world.last_error
		print(JsonText.of({"error": {"code": CODES.get(error.code), "message": error.message}} if error else {"result": result}))


func _play(method, params):
	if method == "open":
		# The node's own `open` also reads the positions, and an agent's heading depends on where it was last seen.
		var opened = world.request(method, params)
		world.kind = opened.kind if opened else world.kind
		return opened
	if method == "frames":
		return _frames(params)
	if method != "positions":
		return world.request(method, params)
	var poses = world.request(method, {"site": params.get("site"), "binary": true})
	var printed = {"revision": poses.revision}
	for column in ["x", "y", "heading", "level"]:
		printed[column] = []
		for value in poses[column]:
			printed[column].append(null if is_nan(value) else value)
	return printed


func _frames(params):
	var began = OS.get_ticks_usec()
	var events = 0
	for frame in range(params.count):
		var observer = {"at": [params.x + frame / 32.0, params.y], "range": params["range"]}
		# These are the requests of the node's own `step`, which would round the observer's place.
		var step = ["step", {"observe": {"observer": observer}, "seconds": params.seconds}]
		var replies = world._connection.request_all([step, ["positions", {"binary": true}]])
		events += world._result_of(replies[0]).size()
		world._take_poses(replies[1].result)
	return {"milliseconds": (OS.get_ticks_usec() - began) / 1000.0, "events": events}
