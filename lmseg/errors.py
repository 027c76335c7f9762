"""The one exception that reports a user's mistake."""


class LmsegError(ValueError):
    """Bad input, rules, options or model. The message says what was found, where, and what to do."""
