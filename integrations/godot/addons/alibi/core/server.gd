# Starts and ends the process of `alibi serve`.

const Platform = preload("../nodes/platform.gd")
const Connection = preload("connection.gd")

const START_MILLISECONDS = 30000
const LINGER_SECONDS = 30

var pid = -1
var _file = ""


## Gives a dictionary with an `error`, or with a `result` that has the server's `port` and `token`.
func start(wanted):
	kill()
	var program = _find(wanted)
	if program == "":
		var where = '"%s"' % wanted if wanted != "" else '"alibi" in ALIBI_SERVER, next to the game or on the PATH'
		return Connection.failure("connection", "there is no program %s; set the server of the AlibiWorld" % where)
	_file = "%s/alibi-%d-%d.json" % [OS.get_user_data_dir(), OS.get_process_id(), get_instance_id()]
	Platform.remove_file(_file)
	var arguments = ["serve", "--listen", "--connection-file", _file, "--linger", str(LINGER_SECONDS)]
	if program.get_extension() in ["js", "cjs"]:
		pid = Platform.start_process("node", [program] + arguments)
	else:
		pid = Platform.start_process(program, arguments)
	var deadline = Platform.milliseconds() + START_MILLISECONDS
	while pid > 0 and not Platform.file_exists(_file) and not Platform.has_ended(pid) and Platform.milliseconds() < deadline:
		OS.delay_msec(5)
	var bytes = Platform.read_file(_file)
	if bytes != null:
		return {"result": Platform.parse_json_text(bytes.get_string_from_utf8())}
	kill()
	return Connection.failure("connection", '"%s" did not start; run it with "serve" in a terminal to see why' % program)


## Lets go of a server that has been told to quit, and so tidies up by itself.
func release():
	pid = -1


func kill():
	if pid > 0:
		OS.kill(pid)
		Platform.remove_file(_file)
	pid = -1


func _find(wanted):
	if wanted == "":
		wanted = Platform.environment("ALIBI_SERVER")
	var candidates = [ProjectSettings.globalize_path(wanted)]
	if wanted == "":
		var is_windows = OS.get_name() == "Windows"
		var folders = [OS.get_executable_path().get_base_dir()]
		folders += Array(Platform.environment("PATH").split(";" if is_windows else ":", false))
		candidates = []
		for folder in folders:
			candidates.append(folder + ("/alibi.exe" if is_windows else "/alibi"))
	for path in candidates:
		if Platform.file_exists(path):
			return path
	return ""
