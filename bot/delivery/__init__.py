"""The outbox, the trackers and the timers talk to Discord without being asked."""
