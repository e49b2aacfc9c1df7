"""Pure text detectors."""
