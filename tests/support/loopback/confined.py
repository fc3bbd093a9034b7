"""Runs a Python script with discord.py pointed at the stand-in, and every other address refused.

Usage: python -I confined.py PORT[,PORT...] SCRIPT [ARGUMENT...], where the first port is the stand-in's.
Running the script from here, and not through a start-up hook, means that it can't start without the guard.
"""

import runpy
import socket
import sys
from typing import Any

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

HOSTS = ("127.0.0.1", "localhost")


def confine(ports: list[int]) -> None:
    connect, look_up = socket.socket.connect, socket.getaddrinfo

    def guarded_connect(self: socket.socket, address: Any) -> None:
        if address[0] not in HOSTS or address[1] not in ports:
            raise PermissionError(f"confined to loopback, so not connecting to {address}")
        connect(self, address)

    def guarded_look_up(host: Any, *arguments: Any, **options: Any) -> Any:
        if host not in HOSTS:
            raise PermissionError(f"confined to loopback, so not looking up {host}")
        return look_up(host, *arguments, **options)

    socket.socket.connect = guarded_connect  # type: ignore[method-assign, assignment]
    socket.getaddrinfo = guarded_look_up
    Route.BASE = f"http://127.0.0.1:{ports[0]}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{ports[0]}/gateway")


def run(ports: list[int], script: list[str]) -> None:
    confine(ports)
    sys.argv = script
    runpy.run_path(script[0], run_name="__main__")


if __name__ == "__main__":
    run([int(port) for port in sys.argv[1].split(",")], sys.argv[2:])
