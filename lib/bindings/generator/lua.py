"""The raw declarations for Lua."""

from api import Api


def files(api: Api) -> dict[str, str]:
    """Each file's text, by its path from the project's root."""
    return {}
