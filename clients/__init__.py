"""Everything that talks to a server: the web pages and simulated pupils."""
