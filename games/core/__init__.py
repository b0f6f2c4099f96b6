"""What everything else stands on: refusals, transactions, rates, names and ratings."""
