"""A message means the same however it is masked, cut into frames, or split between reads."""

import json
import random
import socket
import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.bots import Socket


def frame(opcode, payload, *, fin=True, mask=True):
    return Frame(opcode, payload, fin=fin).serialize(mask=mask)


def message(n, padding=0):
    """One that is refused with its own `n`, to tell the answers apart."""
    text = json.dumps({"type": "x" if n % 3 else "é", "n": n}, ensure_ascii=False)
    return text.encode() + b" " * padding


@pytest.fixture
def client(site):
    with Socket(site, "/ws/inbox/") as client:
        client.connection.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield client


def write(client, *pieces):
    for piece in pieces:
        client.connection.socket.sendall(piece)
        time.sleep(0.005)  # So that each is likely to be a read of its own.


def test_every_cut_of_a_stream_gives_the_same_messages(client):
    chance = random.Random(1)
    for n in range(0, 80, 2):
        text, other = message(n, chance.choice([0, 0, 103, 104, 105, 106])), message(n + 1)
        half = chance.randrange(len(text))
        in_two = [frame(Opcode.TEXT, text[:half], fin=False), frame(Opcode.CONT, text[half:])]
        frames = [*chance.choice([[frame(Opcode.TEXT, text)], in_two]), frame(Opcode.TEXT, other)]
        whole = b"".join(frames)
        cut = chance.randrange(1, len(whole))
        write(client, *chance.choice([frames, [whole], [whole[:cut], whole[cut:]]]))
        assert [client.next()["n"], client.next()["n"]] == [n, n + 1]


def test_bytes_that_look_like_a_frame_inside_another_are_not_one(client):
    inner = frame(Opcode.TEXT, message(1))
    write(client, bytes([0x82, 0x80 | len(inner)]) + bytes(4), inner)
    assert client.next()["message"] == "Send JSON in a text frame."
    assert client.drain() == []


@pytest.mark.parametrize(
    ("pieces", "code"),
    [
        ([frame(Opcode.TEXT, b'{"type":"ping"}', mask=False)], 1002),
        ([frame(Opcode.TEXT, b'{"type":"\xff"}')], 1007),
        ([frame(Opcode.TEXT, b"{", fin=False), frame(Opcode.TEXT, b'{"type":"ping"}')], 1002),
    ],
    ids=["not masked", "not UTF-8", "a message inside a message"],
)
def test_a_short_frame_that_breaks_the_protocol_closes_the_socket(client, pieces, code):
    write(client, *pieces)
    with pytest.raises(ConnectionClosed) as closed:
        client.next()
    assert closed.value.rcvd.code == code
