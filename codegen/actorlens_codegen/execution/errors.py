"""The one way in which a request to run fails without an outcome."""


class RunError(Exception):
    """The request cannot be carried out. The message is ready to be shown to the user."""
