"""The stated limits. Each is well above real use, and each is a setting."""

from jevd.protocol.requests import Count, Params, Seconds

MEGABYTE = 1024 * 1024


class Limits(Params, frozen=True, kw_only=True):
    frame_bytes: Count = 32 * MEGABYTE
    upload_bytes: Count = 16 * MEGABYTE
    text_bytes: Count = MEGABYTE  # all of a run's goals, checks, values and patterns
    goal_characters: Count = 10_000
    goals: Count = 200
    queue: Count = 1000
    targets: Count = 100
    browser_contexts: Count = 8
    connections: Count = 512
    calls: Count = 2000  # under way on one connection
    subscriptions: Count = 1000  # on one connection
    send_seconds: Seconds = 10  # for a client to read what it is sent
    pause_seconds: Seconds = 1800
    keep_seconds: Seconds = 600  # for a stopped run to be continued
    kept_runs: Count = 8
    drain_seconds: Seconds = 10
