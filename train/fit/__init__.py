"""Fit the adapters and heads that the binary embeds."""
