"""A vendor's habits that show in more than one of its formats, such as its text and its spreadsheet."""
