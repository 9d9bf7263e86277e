"""One module for each tab. Its `add` lays the tab out and wires its events."""
