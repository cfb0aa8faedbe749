"""The one kind of error that a user is meant to see."""


class UserError(Exception):
    """Bad input or a faulty set-up. The message names the cause and, where it can, the fix."""

    exit_status = 2


class PassingError(UserError):
    """One that starting again may fix. The service does so, unless the status is 2."""

    exit_status = 1
