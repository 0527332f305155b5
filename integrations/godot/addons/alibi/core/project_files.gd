# Says where a project is, in a way that the server can use.

const Platform = preload("../nodes/platform.gd")

const NOT_NEEDED = ["glb", "gltf", "import", "jpg"]


## The parameters that name a project: its `path`, or its `files` if it lies in the game's pack.
static func params_of(project):
	var path = ProjectSettings.globalize_path(project)
	var is_on_disk = path != project.trim_prefix("res://") and Platform.file_exists(path + "/alibi.json")
	if is_on_disk or not project.begins_with("res://"):
		return {"path": path}
	var files = {}
	_gather(project if project.ends_with("/") else project + "/", "", files)
	return {"files": files} if files.size() > 0 else {"path": path}


static func _gather(root, folder, files):
	for entry in Platform.list_folder(root + folder):
		if entry.ends_with("/"):
			_gather(root, folder + entry, files)
		elif not entry.get_extension() in NOT_NEEDED:
			var bytes = Platform.read_file(root + folder + entry)
			if bytes != null:
				files[folder + entry] = {"base64": Marshalls.raw_to_base64(bytes)} if bytes.size() > 0 else ""
