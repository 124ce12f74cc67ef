"""Builds the manual as a site. tools/docs runs it."""
