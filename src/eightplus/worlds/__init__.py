"""World profiles, trade codes and sector files."""
