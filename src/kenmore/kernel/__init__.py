"""What every compiled loop stands on: the compiler's settings, hashing and matrix products."""
