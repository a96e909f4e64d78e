"""The Character phase: characters move, once all orders have been given."""
