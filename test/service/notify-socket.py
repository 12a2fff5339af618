"""Listens as systemd does, and appends each message to a file.

socat will not do: it keeps open the descriptor that systemd-notify sends, and waits to see closed.
"""

import os
import socket
import sys

path, heard = sys.argv[1:]
listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
listener.bind(path)
os.chmod(path, 0o666)
with open(heard, "ab", buffering=0) as out:
    print("listening", file=sys.stderr, flush=True)
    while True:
        out.write(listener.recv(4096) + b"\n")
