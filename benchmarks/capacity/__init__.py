"""A school on one core: Handplay playing whole games, beside Colyseus merely relaying them."""
