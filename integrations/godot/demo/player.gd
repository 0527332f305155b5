# The stranger, whom the keys move. The camera and the observer are children of this node.
extends Spatial

const METRES_A_SECOND = 8.0

var _town = null
var _figure = null


func enter(town, figure, at):
	_town = town
	_figure = figure
	translation = Vector3(at.x, 0, at.y)
	add_child(figure)
	figure.set_as_toplevel(true)
	figure.rotation.y = PI
	var marker = MeshInstance.new()
	marker.mesh = CylinderMesh.new()
	marker.scale = Vector3(1.1, 0.03, 1.1)
	marker.material_override = SpatialMaterial.new()
	marker.material_override.albedo_color = Color(0.63, 0.36, 0.88, 0.3)
	# It shows through a building that hides the player.
	marker.material_override.flags_transparent = true
	marker.material_override.flags_no_depth_test = true
	add_child(marker)


func _process(delta):
	if not _town:
		return
	var step = Vector3(_held("ui_right", KEY_D) - _held("ui_left", KEY_A), 0, _held("ui_down", KEY_S) - _held("ui_up", KEY_W))
	step = step.normalized() * METRES_A_SECOND * delta
	# Each axis is tried alone, so that the player slides along a wall.
	for part in [Vector3(step.x, 0, 0), Vector3(0, 0, step.z)]:
		if _town.is_free(translation + part):
			translation += part
	_figure.go_to(translation, delta)


func _held(action, key):
	return int(Input.is_action_pressed(action) or Input.is_key_pressed(key))
