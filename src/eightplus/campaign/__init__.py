"""A campaign file: its records, its journal, undo, and who may see each entry. It knows no rules."""
