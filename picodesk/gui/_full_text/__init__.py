"""The second stage in the window: getting the PDFs, reading them, and deciding on them."""
