# Writes JSON. Godot's own writer rounds numbers, which would make a run differ from that of other clients.


## A Vector2 becomes `[x, y]`, and a Vector3 its point on the ground, `[x, z]`.
static func of(value):
	match typeof(value):
		TYPE_NIL:
			return "null"
		TYPE_BOOL:
			return "true" if value else "false"
		TYPE_INT:
			return str(value)
		TYPE_VECTOR2:
			return of([value.x, value.y])
		TYPE_VECTOR3:
			return of([value.x, value.z])
	if value is float:
		return _number(value)
	var parts = ""
	if value is Dictionary:
		for key in value:
			parts += "," + of(str(key)) + ":" + of(value[key])
		return "{" + parts.trim_prefix(",") + "}"
	# The types from TYPE_ARRAY on are the arrays.
	if typeof(value) >= TYPE_ARRAY:
		for item in value:
			parts += "," + of(item)
		return "[" + parts.trim_prefix(",") + "]"
	return '"' + str(value).json_escape() + '"'


static func _number(value):
	if is_nan(value):
		return '"NaN"'
	if is_inf(value):
		return "1e999" if value > 0 else "-1e999"
	return ("%.16f" % value).rstrip("0").trim_suffix(".")
