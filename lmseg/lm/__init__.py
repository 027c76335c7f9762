"""N-gram counts and estimation, look-up, ARPA and KenLM."""
