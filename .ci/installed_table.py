"""An installed copy serves its pages, so it must have its templates and static files."""

import json
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

command = [sys.executable, "-m", "eightplus", "serve", "--port", "0", "--json", "--campaign", "new.db"]
with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
    try:
        address = json.loads(server.stdout.readline())["players_url"]
        for path, holds in (("/join", b"Take your seat"), ("/static/table.js", b"orderOf")):
            assert holds in build_opener(ProxyHandler({})).open(address + path).read(), path
    finally:
        server.terminate()
