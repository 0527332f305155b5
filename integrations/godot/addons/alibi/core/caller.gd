# Makes calls and reports their errors.
extends Node

## A call has failed. The error has a `code`, a `message` and, for a project, `diagnostics`.
signal failed(error)

const Connection = preload("connection.gd")

## The error of the latest call, or null if it succeeded.
var last_error = null

var _connection = Connection.new()


## Calls any method of `alibi serve`, with its parameters by name. It gives null if the call fails.
func request(method, params = {}):
	return _result_of(_connection.request(method, params))


func _result_of(reply):
	last_error = reply.get("error")
	if last_error == null:
		return reply.result
	var error = last_error
	# A game often tries what the world then refuses, so that is no fault of the program.
	if error.code == "refused":
		push_warning("Alibi: " + error.message)
	else:
		push_error("Alibi: " + error.message)
	emit_signal("failed", error)
	# A handler of the signal may have made calls of its own.
	last_error = error
	return null
