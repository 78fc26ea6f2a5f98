"""The errors that Kenmore raises on purpose. Each names the place, the cause and the next step."""


class KenmoreError(Exception):
    """A problem that the user can put right. The command line prints it without a traceback."""


class DataError(KenmoreError, ValueError):
    """Documents, labels or options that cannot be used as given."""


class OptionError(DataError):
    """Its arguments are the cause, and a next step in terms of the command line's options."""

    def __str__(self) -> str:
        return " ".join(self.args)

    @property
    def cause(self) -> str:
        """For a front end that has next steps of its own."""
        return str(self.args[0])


class ModelError(KenmoreError):
    """A model file that cannot be opened."""


class OutputError(KenmoreError):
    """A result that cannot be written."""


class WorkerError(KenmoreError):
    """A document that could not be processed, or a worker or a cluster that failed."""


class ProjectError(KenmoreError):
    """A teaching project that cannot be opened or saved."""


class ConflictError(ProjectError):
    """An answer to a question that has been answered elsewhere since it was asked."""
