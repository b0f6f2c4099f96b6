"""A push service on loopback. It follows the RFCs, and uses none of the site's push code."""

import json
import os
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

CURVE = ec.SECP256R1()
# Answers that never end: nothing at all, or a header that arrives a byte at a time.
SILENCE, TRICKLE = "silence", "trickle"


@dataclass
class Device:
    endpoint: str
    # The answers to give, in turn: a status, or a status with headers. Then it is 201.
    answers: list
    key: ec.EllipticCurvePrivateKey = field(default_factory=lambda: ec.generate_private_key(CURVE))
    auth: bytes = field(default_factory=lambda: os.urandom(16))
    # Each message that was posted, with its `headers` and its `token`.
    received: list = field(default_factory=list)

    @property
    def point(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        keys = {"p256dh": encode(self.point), "auth": encode(self.auth)}
        return {"endpoint": self.endpoint, "keys": keys}

    @property
    def kinds(self):
        return [message["kind"] for message in self.received]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _public(sender))
        info = b"WebPush: info\0" + self.point + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return json.loads(plain[:-1])


class StandIn(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.connections, self.faults = {}, 0, []
        self.kept_waiting, self.most_kept_waiting = set(), 0
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert not self.faults

    def verify_request(self, *request):
        self.connections += 1
        return True

    def device(self, *answers):
        path = f"/send/{len(self.devices)}?to=a%2Fb"
        self.devices[path] = Device(self.origin + path, list(answers))
        return self.devices[path]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        try:
            device = self.server.devices[self.path]
            body = self.rfile.read(int(self.headers["Content-Length"]))
            assert len(body) <= 4096
            assert int(self.headers["TTL"]) > 0
            assert self.headers["Content-Encoding"] == "aes128gcm"
            assert re.fullmatch(r"[\w-]{1,32}", self.headers["Topic"])
            seen = {"headers": dict(self.headers), "token": self.checked_token()}
            device.received.append(device.decrypt(body) | seen)
        except Exception as fault:
            self.server.faults.append(fault)
            raise
        self.answer(device.answers.pop(0) if device.answers else 201)

    def checked_token(self):
        token, key = re.fullmatch(
            r"vapid t=(\S+), ?k=(\S+)", self.headers["Authorization"]
        ).groups()
        header, claims, signature = map(decode, token.split("."))
        numbers = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
        signed = token.rpartition(".")[0].encode()
        _public(decode(key)).verify(encode_dss_signature(*numbers), signed, ec.ECDSA(SHA256()))
        claims = json.loads(claims)
        assert json.loads(header)["alg"] == "ES256"
        assert claims["aud"] == self.server.origin
        assert time.time() < claims["exp"] < time.time() + 86400
        return claims | {"key": key}

    def answer(self, answer):
        if answer == SILENCE:
            waiting = self.server.kept_waiting
            waiting.add(self)
            self.server.most_kept_waiting = max(self.server.most_kept_waiting, len(waiting))
            with suppress(OSError):
                self.rfile.read(1)  # Until the sender hangs up.
            waiting.remove(self)
        elif answer == TRICKLE:
            while not self.server.closing.wait(0.02):
                try:
                    self.wfile.write(b"H")
                except OSError:
                    break
        else:
            status, headers = answer if isinstance(answer, tuple) else (answer, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *message):
        pass


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)
