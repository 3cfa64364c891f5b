"""The rules of the game. Only this package imports pokerkit."""
