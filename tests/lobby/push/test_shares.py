import pytest

from games.runtime import TryLater
from lobby.push.web.shares import share_of


def test_one_who_holds_their_share_is_put_off_and_others_are_not():
    with share_of("slow", 2), share_of("slow", 2):
        with pytest.raises(TryLater), share_of("slow", 2):
            pass
        with share_of("quick", 2):
            pass
    with share_of("slow", 1):
        pass
