"""The one way in: phrases, house rules and commands, for every front end alike."""
