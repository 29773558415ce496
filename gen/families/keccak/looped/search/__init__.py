"""The search for the looped round's schedule."""
