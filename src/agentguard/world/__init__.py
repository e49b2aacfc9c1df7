"""The practice world: mail, files, pages and payments, all in memory."""
