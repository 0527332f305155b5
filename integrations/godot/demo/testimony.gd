# Picks what a witness says from all that the world knows it to have seen.

const CRIMES = ["steal", "pickpocket", "pick-lock", "arrest"]
const MOST_CRIMES = 3
const MOST_LINES = 6
const START_HOUR = 6


static func clock_of(seconds):
	var minutes = int(seconds / 60) + START_HOUR * 60
	return "%02d:%02d" % [int(minutes / 60.0) % 24, minutes % 60]


static func title_of(word):
	return word.replace("-", " ").capitalize()


## The project's phrase for an action, with its names in capitals.
static func sentence_of(action):
	var words = action.get("sentence", action.text).split(" ")
	for index in range(words.size()):
		if words[index] in action.arguments:
			words[index] = title_of(words[index])
	return words.join(" ")


## The latest crimes, and then the latest other deeds, one for each doer and kind.
static func lines_of(sightings):
	var told = {}
	for wants_crimes in [true, false]:
		for index in range(sightings.size() - 1, -1, -1):
			var seen = sightings[index]
			if told.size() >= (MOST_CRIMES if wants_crimes else MOST_LINES):
				break
			if seen.kind == "saw" and seen.name != "walk" and (seen.name in CRIMES) == wants_crimes:
				var key = seen.name + " " + seen.get("agent", "") if wants_crimes else seen.name
				told[key] = told.get(key, index)
	var indices = told.values()
	indices.sort()
	var lines = []
	for index in indices:
		var seen = sightings[index]
		var line = "%s   %s: %s." % [clock_of(seen.time), title_of(seen.get("place", "")), sentence_of(seen)]
		lines.append({"text": line, "stands_out": seen.name in CRIMES})
	return lines if lines.size() > 0 else ["Nothing worth telling, stranger."]
