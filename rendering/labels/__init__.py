"""The plates and numbers that name units, and where each is put."""
