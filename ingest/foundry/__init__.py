"""Foundry VTT: the message store of a world, and the text export of its chat."""
