"""Fights in a Fantasy Grounds log, read from the tags of its rolls and from the lines of the tabletop itself."""
