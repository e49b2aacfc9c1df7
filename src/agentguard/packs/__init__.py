"""The taxonomy, the packs, and the cases made from them."""
