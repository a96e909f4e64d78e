"""Deployment, in which both armies are placed in secret."""
