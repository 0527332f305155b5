# Builds the town's picture from the `scene` of its alibi.json, and from the objects and paths of its problem.
extends Spatial

const Figure = preload("figure.gd")
const Models = preload("models.gd")

const DOOR_METRES = 3.8
const CLEARANCE_METRES = 9.0
const TRACK = Color("#c3a072")

## By place, where its visitors stand.
var doors = {}

var _scene
var _models
var _types = {}
var _walls = []


func build(folder):
	var settings = _read(folder.plus_file("alibi.json"))
	if settings == "":
		return false
	var problem = _read(folder.plus_file("problem.pddl"))
	_scene = parse_json(settings).scene
	_models = Models.new(folder)
	for line in problem.split("(:objects")[1].split(")")[0].split("\n", false):
		for object in line.split(" - ")[0].split(" ", false):
			_types[object] = line.split(" - ")[-1]
	_add_land()
	for place in _scene.positions:
		_add_place(place)
	for fact in problem.split("("):
		var words = fact.split(")")[0].split(" ")
		if words[0] == "path" and words[1] < words[2]:
			_add_track(doors[words[1]], doors[words[2]])
	var random = RandomNumberGenerator.new()
	random.seed = 1
	for entry in _scene.scenery:
		_add_scenery(entry, random)
	return true


func figure_of(agent):
	var look = _scene.types.get(_types.get(agent), {})
	var model = _models.instance(look.get("model", _scene.types.person.model), look.get("color", "#888888"))
	model.scale *= 1.15
	return Figure.new(model)


func place_near(spot):
	var at = Vector2(spot.x, spot.z)
	var nearest = doors.keys()[0]
	for place in doors:
		if doors[place].distance_to(at) < doors[nearest].distance_to(at):
			nearest = place
	return nearest


func is_free(spot):
	for wall in _walls:
		if wall.has_point(Vector2(spot.x, spot.z)):
			return false
	return spot.length() < 120


func _add_place(place):
	var at = Vector2(_scene.positions[place][0], _scene.positions[place][1])
	var look = _scene.objects.get(place, _scene.types.place)
	var model = _put(_models.instance(look.model, look.get("color", "#a98a62")), at)
	var box = model.get_child(0).get_aabb()
	doors[place] = at
	if box.size.y < 0.3:
		model.scale.y = 0.1
	elif box.size.y > 2:
		doors[place] += Vector2(0, box.end.z + DOOR_METRES)
		_walls.append(Rect2(at + Vector2(box.position.x, box.position.z), Vector2(box.size.x, box.size.z)).grow(0.3))


func _add_track(from, to):
	var track = _put(_flat(Vector2(from.distance_to(to), 3), TRACK), (from + to) / 2)
	track.rotation.y = -(to - from).angle()
	track.translation.y = 0.01


func _add_scenery(entry, random):
	var paths = entry.model if entry.model is Array else [entry.model]
	var scatter = entry.get("scatter")
	for index in range(scatter.count if scatter else 1):
		var at = Vector2(entry.at[0], entry.at[1])
		var turn = deg2rad(entry.get("turn", 0))
		if scatter:
			at += Vector2(lerp(scatter.get("beyond", 0), scatter.radius, sqrt(random.randf())), 0).rotated(random.randf() * TAU)
			turn = random.randf() * TAU
			if doors[place_near(Vector3(at.x, 0, at.y))].distance_to(at) < CLEARANCE_METRES:
				continue
		var model = _put(_models.instance(paths[index % paths.size()]), at)
		model.rotation.y = turn
		model.scale *= entry.get("scale", 1)


func _add_land():
	add_child(_flat(Vector2(1400, 1400), Color(_scene.ground)))
	var sun = DirectionalLight.new()
	sun.rotation_degrees = Vector3(-33, -52, 0)
	sun.light_color = Color("#ffe6c4")
	sun.light_energy = 0.95
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 130
	add_child(sun)
	var air = Environment.new()
	air.background_mode = Environment.BG_COLOR
	air.background_color = Color("#f3d6b0")
	air.ambient_light_color = Color("#a9a3b8")
	air.ambient_light_sky_contribution = 0
	air.fog_enabled = true
	air.fog_color = air.background_color
	air.fog_depth_begin = 50
	air.fog_depth_end = 420
	var surroundings = WorldEnvironment.new()
	surroundings.environment = air
	add_child(surroundings)


func _flat(size, colour):
	var node = MeshInstance.new()
	node.mesh = PlaneMesh.new()
	node.mesh.size = size
	node.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
	node.material_override = SpatialMaterial.new()
	node.material_override.albedo_color = colour
	node.material_override.metallic_specular = 0
	return node


func _put(node, at):
	node.translation = Vector3(at.x, 0, at.y)
	add_child(node)
	return node


func _read(path):
	var file = File.new()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""
