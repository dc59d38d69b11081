"""Hints, reviews and `/solve`."""
