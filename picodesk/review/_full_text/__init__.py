"""Getting the full texts: attaching PDFs, reading them, and quoting from them."""
