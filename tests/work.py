"""A measure of work that does not depend on the machine."""

import cProfile


def calls_in(action):
    profile = cProfile.Profile()
    profile.runcall(action)
    return sum(entry.callcount for entry in profile.getstats())
