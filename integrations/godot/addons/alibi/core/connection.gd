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


func request(method, params):
	if not _stream:
		return failure("connection", "there is no connection to the Alibi server; call open or reconnect")
	_id += 1
	var line = JsonText.of({"jsonrpc": "2.0", "id": _id, "method": method, "params": params}) + "\n"
	if _stream.put_data(Platform.utf8_of(line)) != OK or not _wait():
		return _lost()
	var bytes = _stream.get_data(1)[1]
	if bytes[0] == 0:
		return _read_poses()
	while bytes[bytes.size() - 1] != LINE_FEED:
		if not _wait():
			return _lost()
		bytes.append_array(_stream.get_data(_stream.get_available_bytes())[1])
	var reply = Platform.parse_json_text(bytes.get_string_from_utf8())
	if not reply is Dictionary:
		return _lost()
	if not reply.has("error"):
		return reply
	var error = reply.error
	return failure(CODES.get(int(error.code), "internal"), error.message, error.get("data", {}).get("diagnostics", []))


func _wait():
	var deadline = Platform.milliseconds() + REPLY_MILLISECONDS
	while Platform.status_of(_stream) == StreamPeerTCP.STATUS_CONNECTED and Platform.milliseconds() < deadline:
		if _stream.get_available_bytes() > 0:
			return true
		OS.delay_usec(20)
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
	if _stream and size > 0:
		var outcome = _stream.get_data(size)
		if outcome[0] == OK:
			return outcome[1]
		close()
	return StreamPeerBuffer.new().data_array
