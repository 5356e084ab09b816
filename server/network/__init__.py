"""Addresses, ports, certificates and each address's share of them."""
