"""What the product is measured against, each run under the stock `daphne` command."""
