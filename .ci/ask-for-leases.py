"""Asks for addresses as many devices would, on each interface named, and fails unless each gets one of its own."""
import socket
import struct
import sys

EACH = 100
COOKIE = b"\x63\x82\x53\x63"
DISCOVER, REQUEST, ACK = 1, 3, 5


def ask(link, mac, kind, options=b""):
    head = struct.pack("!4B4s2H16x16s192x", 1, 1, 6, 0, mac[2:], 0, 0x8000, mac)
    link.sendto(head + COOKIE + bytes([53, 1, kind]) + options + b"\xff", ("255.255.255.255", 67))
    while True:
        answer = link.recv(1500)
        if answer[4:8] == mac[2:]:
            return answer


given = set()
for number, name in enumerate(sys.argv[1:]):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        link.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, name.encode())
        link.bind(("", 68))
        link.settimeout(30)
        for device in range(EACH):
            mac = bytes([2, 0, 1, number, 0, device])
            offered = ask(link, mac, DISCOVER)[16:20]
            answer = ask(link, mac, REQUEST, b"\x32\x04" + offered + b"\x36\x04" + socket.inet_aton("10.42.0.1"))
            assert answer[240:243] == bytes([53, 1, ACK]), f"device {device} on {name} got no lease"
            given.add(answer[16:20])

assert len(given) == EACH * len(sys.argv[1:])
print(f"{len(given)} devices each got an address.")
