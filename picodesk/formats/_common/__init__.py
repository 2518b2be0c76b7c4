"""What reading and writing have to agree on."""
