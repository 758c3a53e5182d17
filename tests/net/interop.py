"""Speaks the format of docs/contributing/links.md to net-echo, with dissononce for Noise."""

import ctypes
import ctypes.util
import hashlib
import socket
import struct
import subprocess
import sys
import unittest

try:
    from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory
except ImportError:
    print("skipped: python3-dissononce is not installed")
    sys.exit(77)

ECHO = sys.argv.pop(1)
HELLO, WELCOME, PROOF, REFUSAL, QUICK, CHANNELS, STATUS = 1, 2, 3, 4, 8, 9, 11
OWN_SLOT = 0x123
CLOSED = 20


def stretch(password):
    key = ctypes.create_string_buffer(32)
    if password:
        sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
        wide = ctypes.c_ulonglong
        text = password.encode()
        salt = b"lockstep psk v1."
        failed = sodium.crypto_pwhash_argon2id(
            key, wide(32), text, wide(len(text)), salt, wide(2), ctypes.c_size_t(64 << 20), 2
        )
        assert not failed
    return key.raw


def head(kind, slot):
    return struct.pack(">H", kind << 12 | slot)


def checksum(data):
    return hashlib.sha256(data).digest()[:8]


class Peer:
    def __init__(self, udp, password, dials):
        protocol = NoiseProtocolFactory().get_noise_protocol("Noise_XXpsk3_25519_ChaChaPoly_SHA256")
        self.identity = protocol.dh.generate_keypair()
        self.noise = protocol.create_handshakestate()
        self.noise.initialize(
            protocol.pattern, dials, b"lockstep link", s=self.identity, psks=(stretch(password),)
        )
        self.udp = udp
        self.address = self.slot = self.sender = self.receiver = None
        self.counters = [0, 0]

    def receive(self, kind):
        """Skips other kinds, since the library repeats what has no answer yet."""
        while True:
            data, self.address = self.udp.recvfrom(2000)
            if data[0] >> 4 == kind:
                return data

    def greet(self, kind, slot, payload, cookie=b""):
        message = bytearray()
        ciphers = self.noise.write_message(payload, message)
        data = head(kind, slot) + cookie + message
        self.udp.sendto(data + checksum(data), self.address)
        return ciphers

    def hear(self, kind, skip=0):
        data = self.receive(kind)
        assert data[-8:] == checksum(data[:-8])
        payload = bytearray()
        ciphers = self.noise.read_message(data[2 + skip : -8], payload)
        return ciphers or struct.unpack_from(">H", payload)[0]

    def dial(self, port):
        self.address = ("127.0.0.1", port)
        self.greet(HELLO, OWN_SLOT, struct.pack(">H40x", OWN_SLOT), cookie=bytes(8))
        self.slot = self.hear(WELCOME)
        self.sender, self.receiver = self.greet(PROOF, self.slot, b"")

    def accept(self):
        self.slot = self.hear(HELLO, skip=8)
        self.greet(WELCOME, self.slot, struct.pack(">H", OWN_SLOT))
        self.receiver, self.sender = self.hear(PROOF)

    def send_encrypted(self, kind, plain):
        sequence = int(kind != QUICK)
        counter = self.counters[sequence]
        self.counters[sequence] += 1
        clear = head(kind, self.slot) + counter.to_bytes(3, "big")
        self.sender.set_nonce(2 * counter + sequence)
        self.udp.sendto(clear + self.sender.encrypt_with_ad(clear, plain), self.address)

    def read_encrypted(self, kind):
        data = self.receive(kind)
        assert data[:2] == head(kind, OWN_SLOT)
        self.receiver.set_nonce(2 * int.from_bytes(data[2:5], "big") + int(kind != QUICK))
        return self.receiver.decrypt_with_ad(data[:5], data[5:])


class Interop(unittest.TestCase):
    def setUp(self):
        self.udp = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self.udp.bind(("127.0.0.1", 0))
        self.udp.settimeout(60)

    def start(self, *arguments):
        self.echo = self.enterContext(
            subprocess.Popen([ECHO, "127.0.0.1", *arguments], stdout=subprocess.PIPE, text=True)
        )
        self.addCleanup(self.echo.kill)
        self.port = int(self.said("port"))
        self.key = self.said("key")

    def said(self, label):
        word, value = self.echo.stdout.readline().split()
        self.assertEqual(word, label)
        return value

    def converse(self, peer):
        self.assertEqual(self.said("connected"), peer.identity.public.data.hex())
        self.assertEqual(peer.noise.rs.data.hex(), self.key)
        for message in (b"", b"quick", bytes(1140)):
            peer.send_encrypted(QUICK, message)
            self.assertEqual(peer.read_encrypted(QUICK), message)

        chunk = struct.pack(">BBHH", 0x86, 0, 1, 9) + b"\x08Reliable"
        peer.send_encrypted(CHANNELS, struct.pack(">H", 777) + chunk)
        acknowledgement = struct.pack(">BBHHH", 1, 0, 1, 1, 777)
        self.assertEqual(peer.read_encrypted(CHANNELS)[2:], acknowledgement + chunk)

        peer.send_encrypted(STATUS, bytes([CLOSED]))
        self.assertEqual(self.said("closed"), "LSTEP_ERR_CLOSED")
        self.assertEqual(self.echo.wait(), 0)

    def test_dissononce_dials(self):
        peer = Peer(self.udp, "pässword", dials=True)
        self.start("pässword")
        peer.dial(self.port)
        self.assertEqual(peer.read_encrypted(STATUS), b"\0")
        self.converse(peer)

    def test_the_library_dials(self):
        peer = Peer(self.udp, "", dials=False)
        self.start("", f"127.0.0.1:{self.udp.getsockname()[1]}")
        peer.accept()
        peer.send_encrypted(STATUS, b"\0")
        self.converse(peer)

    def test_a_wrong_password_is_refused(self):
        peer = Peer(self.udp, "guess", dials=True)
        self.start("")
        peer.dial(self.port)
        self.assertEqual(peer.receive(REFUSAL)[2], 3)


unittest.main()
