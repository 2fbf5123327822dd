"""The plugin object and its Processing provider."""
