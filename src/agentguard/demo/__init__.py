"""The bundled example agent."""
