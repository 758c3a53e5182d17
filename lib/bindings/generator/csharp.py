"""The raw declarations for C#."""

from api import Api


def files(api: Api) -> dict[str, str]:
    """Each file's text, by its path from the project's root."""
    return {}
