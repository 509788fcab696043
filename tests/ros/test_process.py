"""How a node's process ends."""

import subprocess
import sys

import pytest

INTERRUPTED_WRITE = """
import io, os, signal, sys
from epf_reasoning.ros import process

class Interrupted(io.RawIOBase):
    def writable(self):
        return True

    def write(self, data):
        signal.raise_signal(signal.SIGTERM)
        return len(data)

signal.signal(signal.SIGTERM, process._abandon)
sys.stderr = io.TextIOWrapper(io.BufferedWriter(Interrupted()), line_buffering=True)
print("loading", file=sys.stderr)
"""
CLOSED_PIPE = """
import os, sys
from epf_reasoning.ros import process

reader, writer = os.pipe()
os.close(reader)
sys.stdout = open(writer, "w")
print("stopping")
process._exit()
"""


@pytest.mark.parametrize("program", [INTERRUPTED_WRITE, CLOSED_PIPE], ids=["signal", "pipe"])
def test_a_node_ends_cleanly_though_its_output_cannot_be_flushed(program):
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
