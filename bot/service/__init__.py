"""The service has one function for each use case, which authorises, applies and commits."""
