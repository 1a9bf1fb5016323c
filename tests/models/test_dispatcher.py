import threading
import time

from tomsim.models.dispatcher import _Turns


def test_a_job_that_has_had_its_turn_waits_behind_the_others():
    turns, served = _Turns(1), []

    def take(name):
        with turns:
            served.append(name)

    with turns:
        for name in range(3):
            threading.Thread(target=take, args=(name,), daemon=True).start()
            while len(turns._queue) <= name:
                time.sleep(0.001)
    take("again")
    assert served == [0, 1, 2, "again"]
