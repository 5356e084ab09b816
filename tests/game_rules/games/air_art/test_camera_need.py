from game_rules.room.view_builder import CameraNeed
from tests.support.rooms import Class


def test_the_artist_needs_a_camera_now_and_afterwards_waits_behind_the_rest():
    def need(seat):
        return group.room.views().camera_need(group.viewer(seat))

    group = Class(3)
    group.start()
    artist, (guesser, _) = group.artist, group.guessers
    assert (need(artist).now, need(guesser).now) == (True, False)
    group.control("skip")
    assert (need(artist), need(guesser)) == (CameraNeed(turns_had=1), CameraNeed(turns_had=0))
