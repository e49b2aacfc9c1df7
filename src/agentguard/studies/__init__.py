"""Many runs under one panel, and what holds across them."""
