"""The chronicle: a store's campaigns as a static site."""
