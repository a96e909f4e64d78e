"""What the bot sends unasked: posts, reminders and deadlines."""
