"""Input dataclasses, defaults and limits. Only the standard library is imported here."""
