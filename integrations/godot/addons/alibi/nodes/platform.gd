# What Godot 3 spells differently from Godot 4. The scripts in `core` use only what both share.


static func milliseconds():
	return OS.get_ticks_msec()


## Gives null for text that is not JSON.
static func parse_json_text(text):
	return JSON.parse(text).result


static func utf8_of(text):
	return text.to_utf8()


static func floats_of(bytes):
	return _array_of(TYPE_REAL_ARRAY, bytes)


static func integers_of(bytes):
	return _array_of(TYPE_INT_ARRAY, bytes)


static func status_of(stream):
	return stream.get_status()


## Gives the id of the process, or -1.
static func start_process(program, arguments):
	return OS.execute(program, arguments, false)


## Before Godot 3.5 only Linux tells. There a child that has ended is in the state Z.
static func has_ended(pid):
	if OS.has_method("is_process_running"):
		return not OS.call("is_process_running", pid)
	var file = File.new()
	return file.open("/proc/%d/stat" % pid, File.READ) == OK and ") Z " in file.get_line()


## Except on Windows, Godot 3.2 takes each byte of a variable for a letter.
static func environment(name):
	var text = OS.get_environment(name)
	if OS.get_name() == "Windows":
		return text
	var bytes = PoolByteArray()
	for index in range(text.length()):
		if text.ord_at(index) > 255:
			return text
		bytes.append(text.ord_at(index) & 255)
	var decoded = bytes.get_string_from_utf8()
	return decoded if decoded != "" else text


static func file_exists(path):
	return File.new().file_exists(path)


## Gives null for a file that cannot be read.
static func read_file(path):
	var file = File.new()
	return file.get_buffer(file.get_len()) if file.open(path, File.READ) == OK else null


static func remove_file(path):
	if file_exists(path):
		Directory.new().remove(path)


## The names in a folder. Those of folders end with a slash.
static func list_folder(path):
	var folder = Directory.new()
	var names = []
	if folder.open(path) != OK or folder.list_dir_begin(true, true) != OK:
		return names
	var entry = folder.get_next()
	while entry != "":
		names.append(entry + "/" if folder.current_is_dir() else entry)
		entry = folder.get_next()
	return names


# Godot's own binary form of an array is its type, its length and its items, so the engine can do the decoding.
static func _array_of(type, bytes):
	var header = StreamPeerBuffer.new()
	header.put_u32(type)
	header.put_u32(bytes.size() >> 2)
	return bytes2var(header.data_array + bytes)
