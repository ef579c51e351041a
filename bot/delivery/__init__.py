"""All that talks to Discord unasked: the outbox, the trackers and the timers."""
