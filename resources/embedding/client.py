"""Drives `alibi serve` as a game engine would: python3 client.py [COMMAND...]"""

import json
import pathlib
import shutil
import subprocess
import sys


class AlibiError(Exception):
    pass


class Alibi:
    def __init__(self, command):
        # On Windows npm installs the command as alibi.cmd, which Popen finds only by its full name.
        program = shutil.which(command[0] + ".cmd") if sys.platform == "win32" else None
        program = program or shutil.which(command[0])
        if program is None:
            raise AlibiError(f"the command {command[0]} was not found")
        self.server = subprocess.Popen(
            [program, *command[1:], "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.last_id = 0

    def call(self, method, **params):
        self.last_id += 1
        request = {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}
        print(json.dumps(request), file=self.server.stdin, flush=True)
        reply = json.loads(self.server.stdout.readline())
        if "error" in reply:
            raise AlibiError(reply["error"]["message"])
        return reply["result"]

    def close(self):
        self.server.stdin.close()
        self.server.wait()


alibi = Alibi(sys.argv[1:] or ["alibi"])
valley = str(pathlib.Path(__file__).with_name("valley"))
alibi.call("open", path=valley)

alibi.call("send", traveller="nell", to="Abbey")
for event in alibi.call("advance", seconds=600):
    if event["kind"] == "arrival":
        print(event["traveller"], "reaches", event["site"], "at", event["time"], "s")

alibi.call("observe", readings=[{"site": "Abbey", "observability": 0.9}])
for deed in alibi.call("story", agent="nell")[-5:]:
    print(deed["site"], deed.get("sentence", deed["text"]))

try:
    alibi.call("act", action="(buy hero abbot)")
except AlibiError as error:
    print("Refused:", error)

restored = alibi.call("open", path=valley, saved=alibi.call("save"))
print("Restored at", restored["time"], "s")
alibi.close()
