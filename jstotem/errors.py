"""The errors that are shown to a user as a message, with no traceback."""


class UserError(Exception):
    """Bad input or a faulty set-up. The message names the cause and, where it can, the fix."""

    exit_status = 2


class PassingError(UserError):
    """An error that may pass by itself. Its exit status makes systemd restart the service."""

    exit_status = 1
