"""HTTP and its retries, and the one reader from bytes to text, tool calls, blocks and errors."""
