"""The Studies page: linked reports, the evidence table and its map."""
