# Reads the example's own .glb files, so that the demo needs no copies of them and no import step. It knows only what
# they use: triangles without indices, in plain colours. A real game would import its models in Godot's editor.

const JSON_START = 20

var _folder
var _files = {}
var _meshes = {}
var _material = SpatialMaterial.new()


func _init(folder):
	_folder = folder
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material.metallic_specular = 0


## The model's material "tint" takes the given colour.
func instance(path, tint = "#a98a62"):
	if not _files.has(path):
		_files[path] = _read(_folder.plus_file(path))
	var root = Spatial.new()
	for index in _files[path].gltf.scenes[0].nodes:
		root.add_child(_node(path, index, tint))
	return root


func _read(path):
	var file = File.new()
	file.open(path, File.READ)
	file.seek(12)
	var size = file.get_32()
	file.seek(JSON_START)
	var gltf = parse_json(file.get_buffer(size).get_string_from_utf8())
	var data = StreamPeerBuffer.new()
	file.seek(JSON_START + size + 8)
	data.data_array = file.get_buffer(file.get_len() - file.get_position())
	return {"gltf": gltf, "data": data}


func _node(path, index, tint):
	var written = _files[path].gltf.nodes[index]
	var node = MeshInstance.new()
	node.name = written.get("name", "part")
	node.translation = _vector(written.get("translation", [0, 0, 0]))
	node.scale = _vector(written.get("scale", [1, 1, 1]))
	if written.has("mesh"):
		var key = "%s %s %s" % [path, written.mesh, tint]
		if not _meshes.has(key):
			_meshes[key] = _mesh(_files[path], written.mesh, tint)
		node.mesh = _meshes[key]
	for child in written.get("children", []):
		node.add_child(_node(path, child, tint))
	return node


func _mesh(file, index, tint):
	var surface = SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for primitive in file.gltf.meshes[index].primitives:
		var material = file.gltf.materials[primitive.material]
		var linear = material.pbrMetallicRoughness.get("baseColorFactor", [1, 1, 1])
		var colour = Color(pow(linear[0], 0.4545), pow(linear[1], 0.4545), pow(linear[2], 0.4545))
		surface.add_color(Color(tint) if material.name == "tint" else colour)
		var accessor = file.gltf.accessors[primitive.attributes.POSITION]
		var start = file.gltf.bufferViews[accessor.bufferView].get("byteOffset", 0) + accessor.get("byteOffset", 0)
		# Godot winds its triangles the other way round, so the corners are read backward.
		for corner in range(accessor.count - 1, -1, -1):
			file.data.seek(start + 12 * corner)
			surface.add_vertex(Vector3(file.data.get_float(), file.data.get_float(), file.data.get_float()))
	surface.generate_normals()
	surface.set_material(_material)
	return surface.commit()


func _vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])
