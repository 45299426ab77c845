"""The two ways in which a call can go wrong. Each message is one sentence that names the cause."""


class AutoFaqError(Exception):
    """The job could not be done. The command line exits 1."""


class UsageError(AutoFaqError):
    """The call itself was wrong, and no work was started. The command line exits 2."""
