"""A turn at the table: from a message to receipts and a reply."""
