"""Measuring images that the suite did not build."""
