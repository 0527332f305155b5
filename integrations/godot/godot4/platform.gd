# What Godot 4 spells differently from Godot 3. The scripts in `core` use only what both share.


static func milliseconds():
	return Time.get_ticks_msec()


## Gives null for text that is not JSON.
static func parse_json_text(text):
	return JSON.parse_string(text)


static func utf8_of(text):
	return text.to_utf8_buffer()


static func floats_of(bytes):
	return bytes.to_float32_array()


static func integers_of(bytes):
	return bytes.to_int32_array()


static func status_of(stream):
	stream.poll()
	return stream.get_status()


## Gives the id of the process, or -1.
static func start_process(program, arguments):
	return OS.create_process(program, arguments)


static func has_ended(pid):
	return not OS.is_process_running(pid)


static func environment(name):
	return OS.get_environment(name)


static func file_exists(path):
	return FileAccess.file_exists(path)


## Gives null for a file that cannot be read.
static func read_file(path):
	var file = FileAccess.open(path, FileAccess.READ)
	return file.get_buffer(file.get_length()) if file else null


static func remove_file(path):
	if file_exists(path):
		DirAccess.remove_absolute(path)


## The names in a folder. Those of folders end with a slash.
static func list_folder(path):
	var folder = DirAccess.open(path)
	var names = []
	if folder:
		names.append_array(folder.get_files())
		for entry in folder.get_directories():
			names.append(entry + "/")
	return names
