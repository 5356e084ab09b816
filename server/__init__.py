"""The asyncio shell round the rules: connections, room runners and the evidence store."""
