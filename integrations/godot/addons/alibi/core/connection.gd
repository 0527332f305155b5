# One connection to `alibi serve --listen`. Each request waits for its reply.

const Platform = preload("../nodes/platform.gd")
const JsonText = preload("json_text.gd")

const PROTOCOL = 1
const LINE_FEED = 10
const HEADER_BYTES = 32
const CONNECT_MILLISECONDS = 5000
# It is longer than the server's own limit for a call, so it only catches a server that hangs.
const REPLY_MILLISECONDS = 150000
const CODES = {1: "project", 2: "refused", 3: "limit", 4: "token", -32601: "method", -32602: "argument"}

var _stream = null
var _id = 0
# The bytes that have come and are not yet read.
var _held = StreamPeerBuffer.new()


static func failure(code, message, diagnostics = []):
	return {"error": {"code": code, "message": message, "diagnostics": diagnostics}}


func is_open():
	return _stream != null


## Like `request`, this gives a dictionary with either `result` or `error`.
func open(port, token):
	close()
	var stream = StreamPeerTCP.new()
	var deadline = Platform.milliseconds() + CONNECT_MILLISECONDS
	stream.connect_to_host("127.0.0.1", int(port))
	while Platform.status_of(stream) == StreamPeerTCP.STATUS_CONNECTING and Platform.milliseconds() < deadline:
		OS.delay_msec(1)
	if Platform.status_of(stream) != StreamPeerTCP.STATUS_CONNECTED:
		return failure("connection", "no Alibi server listens on port %d; start one, and open the last save" % port)
	stream.set_no_delay(true)
	_stream = stream
	var reply = request("hello", {"token": token})
	if reply.has("result") and reply.result.protocol != PROTOCOL:
		reply = failure("connection", "the Alibi server and this add-on are of different versions")
	if reply.has("error"):
		close()
	return reply


func close():
	if _stream:
		_stream.disconnect_from_host()
	_stream = null
	_held.clear()


func request(method, params):
	return request_all([[method, params]])[0]


## Sends pairs of a method and its parameters in one write, which is one round trip, and gives a reply for each.
func request_all(requests):
	var was_open = is_open()
	var lines = ""
	for each in requests:
		_id += 1
		lines += JsonText.of({"jsonrpc": "2.0", "id": _id, "method": each[0], "params": each[1]}) + "\n"
	if was_open and _stream.put_data(Platform.utf8_of(lines)) != OK:
		close()
	var replies = []
	for _each in requests:
		if was_open:
			replies.append(_read_reply())
		else:
			replies.append(failure("connection", "there is no connection to the Alibi server; call open or reconnect"))
	return replies


func _read_reply():
	var bytes = _read(1)
	if not _stream:
		return _lost()
	if bytes[0] == 0:
		return _read_poses()
	var end = -1
	while end < 0:
		# Searching is slow here, so a short line must not bring in all the positions that follow it.
		if not _fill(bytes.size() + 64):
			return _lost()
		var start = _held.get_position()
		end = Array(_held.data_array).find(LINE_FEED, start)
		bytes.append_array(_held.get_data(end + 1 - start if end >= 0 else _held.get_available_bytes())[1])
	var reply = Platform.parse_json_text(bytes.get_string_from_utf8())
	if not reply is Dictionary:
		return _lost()
	if not reply.has("error"):
		return reply
	var error = reply.error
	return failure(CODES.get(int(error.code), "internal"), error.message, error.get("data", {}).get("diagnostics", []))


# Unless some bytes are held, this waits for more and takes at most so many. If none come, it closes the connection.
func _fill(most):
	if _held.get_available_bytes() > 0:
		return true
	var deadline = Platform.milliseconds() + REPLY_MILLISECONDS
	while _stream and Platform.status_of(_stream) == StreamPeerTCP.STATUS_CONNECTED and Platform.milliseconds() < deadline:
		var available = _stream.get_available_bytes()
		if available > 0:
			_held.data_array = _stream.get_data(int(min(available, most)))[1]
			return true
		OS.delay_usec(20)
	close()
	return false


func _lost():
	close()
	return failure("connection", "the connection to the Alibi server was lost; reconnect, or open the last save")


# The layout is under "Binary replies" in docs/reference/protocol.md. Its first byte has been read.
func _read_poses():
	var header = StreamPeerBuffer.new()
	header.data_array = _read(HEADER_BYTES - 1)
	if not _stream:
		return _lost()
	header.seek(3)
	var left = header.get_u32() - HEADER_BYTES
	header.get_u32()
	var count = header.get_u32()
	var poses = {"count": count, "time": header.get_double(), "revision": header.get_u32()}
	var flags = header.get_u32()
	for column in ["x", "y", "heading"]:
		poses[column] = Platform.floats_of(_read(4 * count))
		left -= 4 * count
	for column in (["ids"] if flags & 1 else []) + (["members"] if flags & 2 else []):
		poses[column] = Platform.integers_of(_read(4 * count))
		left -= 4 * count
	for column in ["level", "look"] if flags & 1 else ["level"]:
		poses[column] = _read(count)
		left -= count
	_read(left)
	return {"result": poses} if _stream else _lost()


# If the stream ends first, this closes the connection and gives no bytes.
func _read(size):
	var bytes = StreamPeerBuffer.new().data_array
	while bytes.size() < size:
		if not _fill(size - bytes.size()):
			return StreamPeerBuffer.new().data_array
		bytes.append_array(_held.get_data(int(min(_held.get_available_bytes(), size - bytes.size())))[1])
	return bytes
