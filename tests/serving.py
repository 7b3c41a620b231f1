"""A real table in a process of its own."""

import json
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

EIGHTPLUS = (sys.executable, "-m", "eightplus")


class Served:
    def __init__(self, *options, program=EIGHTPLUS):
        self._command = [*program, "serve", "--json", *options]
        self.port = 0
        self.start()

    def start(self):
        """On the same port as before, if there was a before."""
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.said = json.loads(self.process.stdout.readline() or pytest.fail(self.process.stderr.read()))
        self.link = self.said["link"]
        self.url = self.link.partition("/join")[0]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        return self.process.communicate(timeout=20)

    def client(self, token):
        return httpx.Client(
            base_url=self.url, headers={"authorization": f"Bearer {token}"}, trust_env=False, timeout=30
        )


@contextmanager
def serving(*options, **more):
    served = Served(*options, **more)
    try:
        yield served
    finally:
        _, errors = served.kill()
    assert "Traceback" not in errors, errors
