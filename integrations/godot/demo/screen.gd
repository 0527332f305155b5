# All that is drawn over the town: the clock, the names above the people, the keys, and a panel for what is said.
extends CanvasLayer

const FONTS = [
	"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
	"C:/Windows/Fonts/segoeui.ttf",
	"/System/Library/Fonts/Supplemental/Arial.ttf",
]
const INK = Color("#fbf3e4")
const GOLD = Color("#ffcf70")
const BOARD = Color(0.16, 0.11, 0.08, 0.86)
const NAMED_METRES = 36.0

var _status = _board(Control.PRESET_TOP_LEFT)
var _keys = _board(Control.PRESET_TOP_RIGHT)
var _panel = _board(Control.PRESET_BOTTOM_LEFT)
var _tags = Control.new()
var _fonts = {}
var _people = []
var _witness = null


func _ready():
	add_child(_tags)
	_tags.connect("draw", self, "_draw_tags")
	for board in [_status, _keys, _panel]:
		board.hide()
		add_child(board)


func has_panel():
	return _panel.visible


func hide_panel():
	_panel.hide()


## A line is a text, or has `text` and `stands_out`.
func show_panel(heading, lines):
	var rows = [[heading, 19, INK]]
	for line in lines:
		rows.append([line.text, 15, GOLD if line.stands_out else INK] if line is Dictionary else [line, 15, INK])
	_fill(_panel, rows)


func show_status(clock, place, people, witness):
	var detailed = 0
	for person in people:
		detailed += int(person.level > 1)
	_people = people
	_witness = witness
	_fill(_status, [["%s   %s" % [clock, place], 22, INK], ["%d of %d people run in full detail" % [detailed, people.size()], 14, GOLD]])
	var offer = "E: close" if has_panel() else "E: question " + witness.title if witness else "Go up to somebody to ask"
	_fill(_keys, [["W A S D or arrows: walk", 14, INK], [offer, 14, GOLD]])
	_tags.update()


# The witness is named first. Another tag is left out where it would cover one that is drawn.
func _draw_tags():
	var camera = get_viewport().get_camera()
	var font = _font(13)
	var taken = []
	for person in ([_witness] if _witness else []) + _people:
		var head = person.spot() + Vector3(0, 2.7, 0)
		if not person.visible or camera.is_position_behind(head) or head.distance_to(camera.global_transform.origin) > NAMED_METRES:
			continue
		var text = (person.title + " " + person.remark).strip_edges()
		var size = font.get_string_size(text) + Vector2(12, 4)
		var box = Rect2((camera.unproject_position(head) - size * Vector2(0.5, 1)).round(), size)
		var is_free = true
		for other in taken:
			is_free = is_free and not other.intersects(box)
		if is_free:
			taken.append(box)
			_tags.draw_style_box(_style(GOLD if person == _witness else BOARD, 4), box)
			_tags.draw_string(font, box.position + Vector2(6, 2 + font.get_ascent()), text, BOARD if person == _witness else INK)


func _board(corner):
	var board = PanelContainer.new()
	board.add_stylebox_override("panel", _style(BOARD, 10))
	board.add_child(VBoxContainer.new())
	board.set_meta("corner", corner)
	return board


func _fill(board, rows):
	if board.visible and board.has_meta("rows") and board.get_meta("rows") == rows:
		return
	board.set_meta("rows", rows)
	var list = board.get_child(0)
	for label in list.get_children():
		label.free()
	for row in rows:
		var label = Label.new()
		label.text = row[0]
		label.add_font_override("font", _font(row[1]))
		label.add_color_override("font_color", row[2])
		list.add_child(label)
	board.show()
	board.call_deferred("set_anchors_and_margins_preset", board.get_meta("corner"), Control.PRESET_MODE_MINSIZE, 20)


func _style(colour, radius):
	var style = StyleBoxFlat.new()
	style.bg_color = colour
	style.set_corner_radius_all(radius)
	for side in range(4):
		style.set_default_margin(side, 14)
	return style


# Godot's built-in font has only one size, so one of the system's is used where there is one.
func _font(size):
	if not _fonts.has(size):
		_fonts[size] = _tags.get_font("font")
		for path in FONTS:
			if File.new().file_exists(path):
				_fonts[size] = DynamicFont.new()
				_fonts[size].font_data = load(path)
				_fonts[size].size = size
	return _fonts[size]
