"""The reading of a stored thread: as it stands, with what its earlier versions and vanished posts show."""

from parser.history.reading import read_record

__all__ = ["read_record"]
