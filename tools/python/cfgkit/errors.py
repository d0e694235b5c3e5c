"""What cfgkit raises, and what it warns of."""


class Error(Exception):
    """Bad input, a failed pass or a refused edit. The message names the cause and the place."""


class StaleError(Error):
    """The object stood for something that a pass or an edit has since removed or replaced."""


class ModuleWarning(UserWarning):
    """Something that reading, a pass or writing had to skip or leave out."""
