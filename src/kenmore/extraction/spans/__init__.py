"""From words to the spans that may fill roles."""
