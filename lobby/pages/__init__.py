"""The pages away from a table. Views are thin: selectors read, and services write."""
