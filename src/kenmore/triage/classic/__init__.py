"""Riloff's three algorithms: relevancy signatures, augmented signatures, and cases."""
