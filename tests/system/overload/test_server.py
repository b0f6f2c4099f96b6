"""Streams, bad frames and Twisted's own errors."""

import random
import socket
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets import ConnectionClosed

from tests.support.bots import Socket
from tests.support.waiting import until


def test_files_and_streams_are_sent_whole(rigged, tmp_path):
    (file := tmp_path / "large.bin").write_bytes(random.Random(1).randbytes(300_000))
    for encoding in ("identity", "gzip"):
        headers = {"Accept-Encoding": encoding}
        sent = rigged.http.get("/test/file", params={"name": str(file)}, headers=headers)
        assert sent.content == file.read_bytes()
        assert rigged.http.get("/test/rows", headers=headers).text == "0 found and sent"
    assert str(file) not in [each.path for each in psutil.Process(rigged.process.pid).open_files()]


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (b"\x81\x81\0\0\0\0\xff", 1007),
        (b"\x83\x80\0\0\0\0", 1002),
        (b"\x81\xff" + (200_000).to_bytes(8) + b"\0\0\0\0", 1009),
    ],
    ids=["not UTF-8", "unknown opcode", "too large"],
)
def test_a_bad_frame_gets_a_close_code(rigged, frame, code):
    with Socket(rigged, "/ws/inbox/") as client:
        client.connection.socket.sendall(frame)
        with pytest.raises(ConnectionClosed) as closed:
            client.next()
    assert closed.value.rcvd.code == code


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux changes another process's limits")
def test_running_out_of_files_is_logged(new_site):
    site = new_site()
    server = psutil.Process(site.process.pid)
    limits = server.rlimit(psutil.RLIMIT_NOFILE)
    server.rlimit(psutil.RLIMIT_NOFILE, (server.num_fds() + 10, limits[1]))
    with ExitStack() as connections:
        for _ in range(40):
            with suppress(ConnectionError):
                connections.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        until(lambda: "for want of open files" in site.log, "the log to say so")
    server.rlimit(psutil.RLIMIT_NOFILE, limits)
    until(site.is_up, "the server to answer again")
