"""A mirror of the model hub, and a SOCKS proxy that leads to nothing else, both on loopback."""

import hashlib
import json
import select
import socket
import socketserver
import struct
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT = "c0ffee" + "0" * 34


def safetensors(size):
    header = json.dumps({"w": {"dtype": "U8", "shape": [size], "data_offsets": [0, size]}}).encode()
    return struct.pack("<Q", len(header)) + header + bytes(number % 251 for number in range(size))


class Mirror(BaseHTTPRequestHandler):
    """The server's `files` are every model's. It sends no byte of weights past `cut`, and keeps the `starts` asked."""

    def do_GET(self):
        server, path = self.server, self.path.partition("?")[0]
        if server.stalled:
            server.closing.wait()
        elif "/tree/" in path:
            self.answer(200, json.dumps([_entry(*file) for file in server.files.items()]).encode())
        elif "/api/" in path:
            self.answer(200, json.dumps({"id": "some/model", "sha": COMMIT}).encode())
        elif (name := path.partition(f"/{COMMIT}/")[2]).endswith(".safetensors"):
            start = int(self.headers.get("Range", "=0-").partition("=")[2].rstrip("-")) if server.ranges else 0
            server.starts.append(start)
            data = server.garble(server.files[name])
            self.answer(206 if start else 200, data[start : server.cut], len(data) - start)
        else:
            self.answer(200, server.files[name])

    def answer(self, status, body, promised=None):
        self.send_response(status)
        self.send_header("Content-Length", str(promised or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def _entry(path, data):
    entry = {"type": "file", "path": path, "size": len(data), "oid": hashlib.sha1(data).hexdigest()}
    large = {"lfs": {"oid": hashlib.sha256(data).hexdigest(), "size": len(data), "pointerSize": 130}}
    return entry | (large if path.endswith(".safetensors") else {})


class Socks(socketserver.BaseRequestHandler):
    """Whichever host is asked for, it connects to the mirror. It keeps the `hosts` and the `logins`."""

    def handle(self):
        client = self.request
        if 2 in client.recv(64)[2:]:
            client.sendall(b"\5\2")
            self.server.logins.append(client.recv(512))
            client.sendall(b"\1\0")
        else:
            client.sendall(b"\5\0")
        self.server.hosts.append(client.recv(512)[5:-2])
        client.sendall(b"\5\0\0\1" + bytes(6))
        with socket.create_connection(self.server.mirror) as mirror:
            while data := (source := select.select([client, mirror], [], [])[0][0]).recv(1 << 16):
                (mirror if source is client else client).sendall(data)


@contextmanager
def serving(handler, **settings):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        vars(server).update(settings, closing=threading.Event(), place=f"127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def mirror_of(files):
    return serving(Mirror, files=files, cut=None, ranges=True, stalled=False, starts=[], garble=bytes)


def proxy_to(mirror):
    return serving(Socks, mirror=mirror.server_address, hosts=[], logins=[])
