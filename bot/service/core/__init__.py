"""Every use case is built from these: the caller, the open fight and the change."""
