"""How well each way of using a model keeps the record."""
