"""Terms to facts: one small rule for each kind of term, run over a Telling."""
