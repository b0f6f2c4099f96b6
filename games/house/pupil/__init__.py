"""A scripted pupil, which follows the lessons' rules and nothing else: no network, no search."""
