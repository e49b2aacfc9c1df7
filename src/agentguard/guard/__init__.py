"""Protection at run time. Only `harden` and `from_findings` touch runs and reports."""
