# The work of the AlibiWorld node. The node declares the settings, since Godot 3 and 4 spell `export` differently.
extends "calls.gd"

## A project or a saved run has been opened.
signal opened
## The list of agents is new or has changed.
signal roster_changed(names)
## Any event of `step`. Each kind also has a signal of its own, such as `turn_event`.
signal world_event(event)
## A step is over, and `poses` and the agent nodes are up to date.
signal stepped

const JsonText = preload("json_text.gd")
const ProjectFiles = preload("project_files.gd")
const SceneLink = preload("scene_link.gd")
const Server = preload("server.gd")

## It is "planning", "crowd", "traffic" or "units", and empty while no world is open.
var kind = ""
## What a saved run could not carry over to the project as it now is.
var notes = []
## As of the latest step: `time`, `count`, and the arrays `x`, `y`, `heading` and `level`. A map adds `ids` and `look`.
var poses = null

var _server = Server.new()
var _link = SceneLink.new()
var _address = null
var _observed = "[]"


func _ready():
	# The other nodes of the scene must be ready first, so that they hear the signals.
	if get("opens_itself"):
		call_deferred("open")


func _process(delta):
	if get("running") and is_open():
		step(delta * get("time_scale"))


func _notification(what):
	if what == NOTIFICATION_PREDELETE:
		close()


func is_open():
	return kind != "" and _connection.is_open()


## Opens the project, and starts a server if there is none. The options are those of `open` in `alibi serve`, such as
## `seed` and `savedFile`. It gives whether it succeeded. If not, a world that was open stays so.
func open(options = {}):
	if not _connection.is_open() and not _start_server():
		return false
	var params = ProjectFiles.params_of(get("project"))
	if get("allow_attach") and OS.is_debug_build():
		var title = ProjectSettings.get_setting("application/config/name")
		params["attach"] = title if title else true
	if get("record"):
		params["record"] = true
	for key in options:
		params[key] = ProjectSettings.globalize_path(options[key]) if key == "savedFile" else options[key]
	var reply = _open_with(params)
	if reply == null:
		return false
	notes = reply.notes
	_begin(reply.kind)
	return true


## Uses a server that is running already, in place of one of its own. If that has no world open, call `open` next.
func connect_to_server(port, token):
	var hello = _result_of(_connection.open(port, token))
	if hello == null:
		return false
	_address = {"port": port, "token": token}
	if hello.kind == null:
		kind = ""
	elif kind == "":
		_begin(hello.kind)
	return true


## Goes on with the same world after a connection has dropped. If the server is gone, `open` the last save instead.
func reconnect():
	if _address == null:
		_result_of(Connection.failure("connection", "there has been no connection yet; call open"))
		return false
	return connect_to_server(_address.port, _address.token)


## Ends the world without saving it, and the server if this node started it.
func close():
	if _server.pid > 0 and _connection.request("quit", {}).has("result"):
		_server.release()
	_server.kill()
	_connection.close()
	_address = null
	kind = ""


## Writes the run to a file such as "user://slot-1.run.json", whole or not at all. It gives whether it succeeded.
func save_file(path):
	request("save", {"file": ProjectSettings.globalize_path(path)})
	return last_error == null


## Writes what `record` has kept, as a run that the studio opens. It gives whether it succeeded.
func save_recording(path):
	request("recording", {"file": ProjectSettings.globalize_path(path)})
	return last_error == null


## One frame: tells the world of the observers, advances it, moves the agent nodes and emits the events.
func step(seconds):
	var params = {"seconds": seconds}
	var viewpoints = SceneLink.viewpoints(get_tree())
	var observed = JsonText.of(viewpoints)
	if observed != _observed:
		params["observe"] = {"observer": viewpoints[0] if viewpoints.size() > 0 else null}
		if viewpoints.size() > 1 and kind == "planning":
			params["observe"] = {"readings": viewpoints}
	if kind == "planning" and get("prepare_milliseconds") > 0:
		params["prepare"] = get("prepare_milliseconds")
	var replies = _connection.request_all([["step", params], [_poses_method(), {"binary": true}]])
	var events = _result_of(replies[0])
	if events == null:
		return false
	_observed = observed
	var has_poses = _take_poses(_result_of(replies[1]))
	for event in events:
		emit_signal("world_event", event)
		if EVENT_SIGNALS.has(event.kind):
			emit_signal(EVENT_SIGNALS[event.kind], event)
	# A handler may have taken this node out of the scene.
	if is_inside_tree():
		SceneLink.tell_agents(get_tree(), events)
	if has_poses:
		emit_signal("stepped")
	return has_poses


## Renews `poses` and moves the agent nodes. `step` does this too.
func read_poses():
	return _take_poses(request(_poses_method(), {"binary": true}))


## The extras or cars on one of a planning world's maps, in the form of a map's `poses`.
func read_bodies(map = null):
	return request("frame", {"binary": true, "map": map})


func _poses_method():
	return "positions" if kind == "planning" else "frame"


func _take_poses(latest):
	if latest == null:
		return false
	var is_roster_new = kind == "planning" and (poses == null or poses.revision != latest.revision)
	var names = roster() if is_roster_new else []
	if names == null:
		return false
	poses = latest
	if is_roster_new:
		_link.set_roster(names)
		emit_signal("roster_changed", names)
	if kind == "planning" and is_inside_tree():
		_link.move_agents(self, latest)
	return true


func _start_server():
	kind = ""
	var address = _result_of(_server.start(get("server")))
	return address != null and connect_to_server(address.port, address.token)


# Only a planning world can be sliced, and its kind is not known until it is open.
func _open_with(params):
	if params.has("sliced") or get("prepare_milliseconds") <= 0:
		return request("open", params)
	params["sliced"] = true
	params["only"] = "planning"
	var reply = _connection.request("open", params)
	if reply.has("error") and reply.error.code == "argument":
		params.erase("sliced")
		params.erase("only")
		return request("open", params)
	return _result_of(reply)


func _begin(new_kind):
	kind = new_kind
	poses = null
	_observed = "[]"
	read_poses()
	emit_signal("opened")
