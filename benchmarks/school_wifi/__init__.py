"""How the product feels through a school's Wi-Fi."""
