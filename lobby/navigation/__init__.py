"""The links that lead to every feature."""
