"""The one kind of error that reaches a user."""


class Refusal(Exception):
    """The job cannot be done. `key` names a message with the cause and the remedy; `values` fill it in."""

    def __init__(self, key: str, **values: str | int) -> None:
        super().__init__(key)
        self.key = key
        self.values = values
