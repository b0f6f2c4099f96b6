"""One deal for a whole field: its entries, its standings and its broadcast."""
