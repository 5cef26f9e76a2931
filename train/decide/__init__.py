"""Fit the small models that turn features into probabilities."""
