"""Text that stays text in HTML, and in whatever a blog passes its HTML through."""

from collections.abc import Mapping

# Beyond HTML's own: a blank line would end a block in Markdown, templates run what is in braces,
# and shortcodes what is in brackets.
_ENTITIES = {ord(character): f"&#{ord(character)};" for character in "&<>\"'\n\r\t{}[]`"}


def escape(text: str) -> str:
    """In ASCII, so that it survives a page of any encoding."""
    return text.translate(_ENTITIES).encode("ascii", "xmlcharrefreplace").decode()


def tag(name: str, attributes: Mapping[str, str]) -> str:
    """An opening tag."""
    pairs = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{pairs}>"
