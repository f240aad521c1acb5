"""What stops a comparison before it starts."""


class BaselineError(Exception):
    """Its message is ready to be shown."""
