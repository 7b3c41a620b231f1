"""A rules engine and game table for Traveller and its relatives."""
