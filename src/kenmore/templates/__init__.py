"""From events to the filled templates that a domain defines."""
