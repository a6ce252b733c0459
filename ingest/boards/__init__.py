"""Imageboards: 2ch, arhivach, 4chan and vichan."""
