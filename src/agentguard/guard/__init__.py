"""Protection at run time. It never imports the store, the engine or the reports."""
