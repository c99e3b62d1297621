"""The one error that users are meant to read."""


class InputError(ValueError):
    """Bad input. The message names the cause and is shown as it is.

    `details` go to the page beside the message, such as the position of a typing mistake.
    """

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.details = details
