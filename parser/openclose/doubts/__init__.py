"""Where the table disagrees with the reading, the likelier fault is the reading's."""
