"""Reaching players who have closed the tab: the app, web push and mail."""
