"""Reports on a terminal. What agents and users wrote goes in as `Text`, never as markup."""
