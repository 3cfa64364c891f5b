"""Facts to the tool calls that are certain. Pure: where it is not sure, it asks or does nothing."""
