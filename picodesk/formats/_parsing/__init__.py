"""What the readers share: from a file's bytes to records, and from a record's fields to an entry."""
