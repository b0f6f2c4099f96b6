"""The computer players. The web server imports `levels`, so neither it nor this loads numpy."""
