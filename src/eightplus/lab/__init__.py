"""Exact answers that take more than one throw: dice expressions, rerolls and forecasts."""
