"""What a player is told: hints, reasons, the win chance, reviews and difficulty."""
