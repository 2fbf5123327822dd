"""The default and limit of `suggest_samples`."""

DEFAULT_SUGGESTION_COUNT, MAX_SUGGESTION_COUNT = 20, 500
