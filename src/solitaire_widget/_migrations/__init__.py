"""All that only opens what an earlier release stored."""
