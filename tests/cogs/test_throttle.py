from bot.chat.throttle import Throttle


def test_each_user_has_a_minute_of_their_own():
    throttle = Throttle(2)
    assert [throttle.wait(1, now) for now in (0, 1, 2, 59.5)] == [0, 0, 58, 1]
    assert throttle.wait(2, 59.5) == 0
    assert throttle.wait(1, 60) == 0


def test_zero_turns_it_off():
    throttle = Throttle(0)
    assert not any(throttle.wait(1, 0) for _ in range(1000))
