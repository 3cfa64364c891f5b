"""The models that Lyra can talk through."""
