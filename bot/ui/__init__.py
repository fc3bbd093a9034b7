"""How things look on Discord, and the one path by which every interaction is answered."""
