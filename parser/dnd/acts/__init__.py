"""Acts, and how words declare and aim them."""
