# Plays the demo by its keys: walks up to the saloon, and questions somebody there. It prints one line of JSON.
# With ALIBI_DEMO_PICTURE set, it also saves the picture that the manual shows.
extends SceneTree


const MOST_FRAMES = 900


# An error in a script only ends the function that it is in, so the game must be ended from outside.
func _idle(_delta):
	return get_frame() > MOST_FRAMES


func _init():
	var main = load("res://demo/main.tscn").instance()
	root.add_child(main)
	yield(_frames(60), "completed")
	var start = main.place
	yield(_hold(KEY_D, 20), "completed")
	yield(_hold(KEY_W, 15), "completed")
	for _wait in range(30):
		yield(_frames(20), "completed")
		if main.witness:
			break
	yield(_hold(KEY_E, 2), "completed")
	yield(_frames(3), "completed")
	var said = []
	for label in main.screen._panel.get_child(0).get_children():
		said.append(label.text)
	var levels = {}
	for person in main.people:
		levels[person.level] = true
	print(to_json({"start": start, "place": main.world.agent("hero").place, "said": said, "levels": levels.keys()}))
	if OS.get_environment("ALIBI_DEMO_PICTURE") != "":
		VisualServer.force_draw()
		var picture = root.get_texture().get_data()
		picture.flip_y()
		picture.save_png(OS.get_environment("ALIBI_DEMO_PICTURE"))
	quit()


func _hold(key, count):
	for is_pressed in [true, false]:
		var event = InputEventKey.new()
		event.scancode = key
		event.pressed = is_pressed
		Input.parse_input_event(event)
		yield(_frames(count if is_pressed else 1), "completed")


func _frames(count):
	for _frame in range(count):
		yield(self, "idle_frame")
