"""Each module turns one experiment's result into a Section."""
