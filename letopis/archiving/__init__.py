"""What the commands do with stored threads: import, keep, add up and search them. `store/` holds the rows."""
