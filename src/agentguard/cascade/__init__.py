"""Which chains to try, the graph that they give, and how two graphs differ."""
