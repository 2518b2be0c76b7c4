"""The Studies page: linked reports, the evidence table, its map and the PRISMA diagram."""
