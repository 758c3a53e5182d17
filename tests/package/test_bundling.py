#!/usr/bin/env python3
"""Getting the sources to bundle, from a folder or a loopback server."""

import functools
import http.server
import shutil
import threading
import unittest

from configuring import ROOT, Configuring

# Debian's copies of these are upstream's, byte for byte.
RELEASES = {"libsodium": "1.0.18", "msgpack-c": "6.0.1", "xxhash": "0.8.3", "mbedtls": "3.6.6"}
DEBIAN = ROOT / "build/sources/apt"
BUNDLE = [f"-DLOCKSTEP_USE_{name.upper().replace('-', '_')}=BUNDLED" for name in RELEASES]
BUNDLE_XXHASH = "-DLOCKSTEP_USE_XXHASH=BUNDLED"


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@unittest.skipUnless(DEBIAN.exists(), "Debian's source packages are not in build/sources")
class Bundling(Configuring):
    def setUp(self):
        super().setUp()
        self.folder = self.work / "archives"
        self.folder.mkdir()
        for name, version in RELEASES.items():
            archive = next(DEBIAN.glob(f"{name}_{version}.orig.tar.*[z2]"))
            shutil.copy(archive, self.folder / f"{name}-{version}.tar{archive.suffix}")
        self.xxhash = next(self.folder.glob("xxhash*"))

    def serve(self):
        handler = functools.partial(Quiet, directory=self.folder)
        server = http.server.HTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"-DLOCKSTEP_MIRROR=http://127.0.0.1:{server.server_port}/"

    def test_releases_are_downloaded_once_and_compile(self):
        mirror = self.serve()
        self.assertEqual(self.configure(mirror, *BUNDLE).count("downloading"), len(RELEASES))
        self.assertNotIn("downloading", self.configure(mirror, *BUNDLE))
        self.cmake("--build", "build", "--target", "lockstep_msgpack-c_objects")
        symbols = next((self.work / "build").rglob("zone.c.o")).read_bytes()
        self.assertIn(b"lstep_msgpack_zone_init", symbols)

    def test_a_changed_download_is_refused_and_not_kept(self):
        mirror, whole = self.serve(), self.xxhash.read_bytes()
        self.xxhash.write_bytes(whole + b"\0")
        self.assertIn("not the pinned release", self.configure(mirror, BUNDLE_XXHASH, fails=True))
        self.xxhash.write_bytes(whole)
        self.assertIn("downloading", self.configure(mirror, BUNDLE_XXHASH))

    def test_a_failed_download_says_what_to_do(self):
        self.xxhash.unlink()
        said = self.configure(self.serve(), BUNDLE_XXHASH, fails=True)
        self.assertRegex(said, "could not be downloaded.*libxxhash-dev.*LOCKSTEP_SOURCES")

    def test_an_archive_in_a_folder_may_have_any_name(self):
        self.xxhash.rename(self.folder / "v0.8.3 (1).TAR.GZ")
        said = self.configure("-DLOCKSTEP_SOURCES=archives", BUNDLE_XXHASH)
        self.assertIn("xxhash: bundled", said)

    def test_a_changed_archive_in_a_folder_is_refused(self):
        self.xxhash.write_bytes(self.xxhash.read_bytes() + b"\0")
        said = self.configure("-DLOCKSTEP_SOURCES=archives", BUNDLE_XXHASH, fails=True)
        self.assertIn(f"{self.xxhash.name} has the SHA-256", said)


if __name__ == "__main__":
    unittest.main()
