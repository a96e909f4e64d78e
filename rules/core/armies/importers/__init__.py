"""Reading the lists and faction packs that people bring."""
