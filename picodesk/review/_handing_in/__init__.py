"""What leaves the review: exports and the report."""
