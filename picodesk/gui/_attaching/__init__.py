"""Bringing PDFs into the review: what would be copied, and which reference each belongs to."""
