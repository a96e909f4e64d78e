"""How stands lie on the table: contact, sight, cover and routes."""
