"""Put a document together from the recorder's records, and show it: as text, JSON or a page."""
