"""The state of a fight under the `try` rulebook."""
