# Walk through Dry Gulch, watch its people, and question a witness. All that the demo asks of Alibi is in this file.
extends Spatial

const Person = preload("person.gd")
const Testimony = preload("testimony.gd")

const HERO = "hero"
const START_PLACE = "main-street"
# The town's clock starts at six in the morning, and the player arrives this much later.
const ARRIVAL_SECONDS = 12.05 * 3600
const TALKING_METRES = 6.0

var people = []
var place = ""
var witness = null

onready var world = $World
onready var town = $Town
onready var player = $Player
onready var screen = $Screen


func _ready():
	var repository = ProjectSettings.globalize_path("res://").trim_suffix("/").get_base_dir().get_base_dir()
	world.project = repository.plus_file("resources/examples/dry-gulch")
	if OS.get_environment("ALIBI_SERVER") == "":
		world.server = repository.plus_file("out/cli/alibi.cjs")
	world.allow_attach = OS.get_environment("ALIBI_DEMO_ATTACH") == "1"
	world.connect("failed", self, "_on_failed")
	world.connect("stepped", self, "_on_stepped")
	world.connect("roster_changed", self, "_on_roster_changed")
	if not town.build(world.project):
		screen.show_panel("The town is missing", ["The demo reads it from " + world.project + "."])
		return
	player.enter(town, town.figure_of(HERO), town.doors[START_PLACE] + Vector2(6, 1))
	if not world.open():
		return
	# Agents should stand in front of the buildings, and not inside them.
	world.set_places(town.doors)
	# Nobody watches the day pass, so it costs next to nothing. Its witnesses still know what they saw.
	world.advance(ARRIVAL_SECONDS)
	place = world.agent(HERO).place


func _unhandled_key_input(event):
	if not event.pressed or event.echo:
		return
	if event.scancode == KEY_E and witness and not screen.has_panel():
		question(witness)
	elif event.scancode in [KEY_E, KEY_ESCAPE]:
		screen.hide_panel()


func question(person):
	var sightings = world.testimony(person.agent_name)
	if sightings != null:
		screen.show_panel('"What have you seen today, %s?"' % person.title, Testimony.lines_of(sightings))


func _on_roster_changed(names):
	for person in people:
		person.queue_free()
	people = []
	for agent in names:
		if agent != HERO:
			var person = Person.new(agent, town.figure_of(agent), people.size())
			people.append(person)
			add_child(person)


func _on_stepped():
	_tell_where_the_player_is()
	witness = null
	var nearest = TALKING_METRES
	for person in people:
		var metres = person.spot().distance_to(player.translation)
		if person.visible and metres < nearest:
			nearest = metres
			witness = person
	screen.show_status(Testimony.clock_of(world.poses.time), Testimony.title_of(place), people, witness)


# The game moves the player, and the world learns of it as a fact. So the townspeople see the player too.
func _tell_where_the_player_is():
	var nearest = town.place_near(player.translation)
	if nearest != place and world.set_("(and (not (at %s %s)) (at %s %s))" % [HERO, place, HERO, nearest]):
		place = nearest


func _on_failed(error):
	screen.show_panel("Alibi reports an error", [error.message])
