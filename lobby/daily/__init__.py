"""The daily deal: one round for each day of the site's calendar."""
