"""Turns a game's CMake project into a folder that a player can run. See docs/shipping.md."""
