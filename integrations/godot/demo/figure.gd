# A model of a person, which turns to where it goes and swings its limbs.
extends Spatial

const LIMBS = {"leftLeg": 1, "rightLeg": -1, "leftArm": -1, "rightArm": 1}
const JUMP_METRES = 5.0

var _limbs = {}
var _stride = 0.0
var _swing = 0.0


func _init(model):
	add_child(model)
	for limb in LIMBS:
		_limbs[limb] = model.find_node(limb, true, false)


func go_to(spot, delta):
	var step = spot - translation
	var is_walking = step.length() > 0.001 and step.length() < JUMP_METRES
	translation = spot
	if is_walking:
		rotation.y = lerp_angle(rotation.y, atan2(step.x, step.z), min(10 * delta, 1))
		_stride += step.length() * 2.2
	_swing = move_toward(_swing, 0.6 if is_walking else 0.0, 4 * delta)
	for limb in _limbs:
		_limbs[limb].rotation.x = sin(_stride) * _swing * LIMBS[limb]
