"""From spans to fillers, and from fillers to events."""
