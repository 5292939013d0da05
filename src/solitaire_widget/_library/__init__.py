"""Where games are kept: the library, and autosave files."""
