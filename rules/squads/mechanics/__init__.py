"""The rules that the phases and the views share."""
