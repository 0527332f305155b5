# One of the townspeople. The agent node does the walking, and this adds a figure and what it last did.
extends "../addons/alibi/nodes/alibi_agent.gd"

const Testimony = preload("testimony.gd")

const REMARK_SECONDS = 5.0
const GOLDEN_ANGLE = 2.39996

var title = ""
var remark = ""

var _figure
var _offset
var _remark_left = 0.0


func _init(agent, figure, index):
	agent_name = agent
	title = agent.capitalize()
	_figure = figure
	# The world puts all who are at one place on one point, so each keeps a spot of its own round it.
	var spot = Vector2(sqrt(index + 2.0) * 0.72, 0).rotated(index * GOLDEN_ANGLE)
	_offset = Vector3(spot.x * 1.3, 0, spot.y * 0.75)
	add_child(figure)
	figure.set_as_toplevel(true)
	connect("acted", self, "_on_acted")


func _process(delta):
	_figure.go_to(spot(), delta)
	_remark_left -= delta
	if _remark_left < 0:
		remark = ""


func spot():
	return translation + _offset


func _on_acted(action):
	if not action.name in ["walk", "go"]:
		remark = Testimony.sentence_of(action).trim_prefix(title + " ")
		_remark_left = REMARK_SECONDS
