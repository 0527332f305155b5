# Uses the add-on's nodes as the guide does, meets each fault, and prints what it saw as one line of JSON.
extends SceneTree

const AlibiWorld = preload("res://addons/alibi/nodes/alibi_world.gd")
const AlibiAgent = preload("res://addons/alibi/nodes/alibi_agent.gd")
const AlibiObserver = preload("res://addons/alibi/nodes/alibi_observer.gd")
const Platform = preload("res://addons/alibi/nodes/platform.gd")

var repository = Platform.environment("ALIBI_ROOT")
var world = AlibiWorld.new()
var seen = {"signals": {}, "failures": []}


func _idle(_delta):
	# This ends the game after this frame, even if an error ends this function.
	quit()
	world.opens_itself = false
	root.add_child(world)
	world.connect("failed", self, "_on_failed")
	_use_nodes()
	_use_map()
	_use_pack()
	_lose_server()
	_lose_connection()
	print(to_json(seen))


func _use_nodes():
	var observer = AlibiObserver.new()
	observer.focus_range = 200
	root.add_child(observer)
	var agent = AlibiAgent.new()
	agent.agent_name = "sam"
	agent.translation.y = 2
	agent.scale = Vector3(1, 2, 3)
	root.add_child(agent)
	for name in ["acted", "requested", "level_changed"]:
		agent.connect(name, self, "_on_signal", [name])
	for name in ["turn_event", "focus_event", "roster_changed"]:
		world.connect(name, self, "_on_signal", [name])
	world.project = repository + "/resources/examples/dry-gulch"
	world.open({"seed": 7})
	world.give_goal("sam", "(at ?self church)")
	for _frame in range(5):
		world.step(30)
	var status = agent.status()
	var ahead = -agent.global_transform.basis.z
	seen["agent"] = {
		"off": agent.translation.distance_to(Vector3(status.position[0], 2, status.position[1])),
		"turned": abs(Vector2(ahead.x, ahead.z).angle_to(Vector2.RIGHT.rotated(status.heading))),
		"level": agent.level,
		"stretched": agent.global_transform.basis.get_scale().distance_to(Vector3(1, 2, 3)),
	}
	world.carry_out(["walk"])
	world.step(180)
	world.perform("(walk hero hideout canyon)")
	world.project = repository + "/tests/engines/broken-project"
	seen["opensBroken"] = world.open()
	seen["diagnostics"] = world.last_error.diagnostics.size()
	seen["timeAfterBroken"] = world.time()
	agent.free()
	observer.free()


func _use_map():
	world.project = repository + "/docs/examples/market/streets"
	world.open()
	world.step(3)
	var bodies = world.frame().bodies
	var agrees = world.poses.count > 0 and world.poses.count == bodies.ids.size()
	for index in range(world.poses.count):
		agrees = agrees and world.poses.ids[index] == bodies.ids[index] and world.poses.look[index] == bodies.look[index]
		agrees = agrees and abs(world.poses.y[index] - bodies.y[index]) < 0.001
	seen["map"] = {"kind": world.kind, "agrees": agrees}
	world.project = repository + "/docs/examples/market"
	world.open()
	world.step(3)
	seen["extras"] = [world.read_bodies().count, world.frame().bodies.ids.size()]


# In an exported game the project lies in a pack, which the server cannot read.
func _use_pack():
	var packer = PCKPacker.new()
	packer.pck_start("user://bread.pck", 1)
	var folder = repository + "/docs/examples/bread/"
	for file in Platform.list_folder(folder):
		packer.add_file("res://packed/" + file, folder + file)
	packer.flush(false)
	ProjectSettings.load_resource_pack("user://bread.pck")
	world.project = "res://packed"
	seen["opensFromPack"] = world.open()


func _lose_server():
	world.step(360)
	Directory.new().remove("user://bread.run.json")
	world.save_file("user://bread.run.json")
	OS.kill(world._server.pid)
	world._server.release()
	seen["stepsWhenKilled"] = world.step(1)
	world.open({"savedFile": "user://bread.run.json"})
	seen["timeOfSave"] = world.time()
	world.close()
	world.server = "user://missing"
	world.open()
	world.server = "/bin/false"
	var began = OS.get_ticks_msec()
	world.open()
	seen["waitsForDeadServer"] = OS.get_ticks_msec() - began >= world._server.START_MILLISECONDS


# The port is that of a relay to a server, which drops the connection when it is asked for `counters`.
func _lose_connection():
	var port = int(OS.get_environment("ALIBI_PORT"))
	world.connect_to_server(port, "not the token at all")
	world.connect_to_server(port, OS.get_environment("ALIBI_RELAY_TOKEN"))
	world.open()
	world.step(720)
	world.counters()
	world.reconnect()
	seen["timeAfterReconnecting"] = world.time()


func _on_signal(_value, name):
	seen.signals[name] = true


func _on_failed(error):
	seen.failures.append(error.code + ": " + error.message)
