"""Rule loading, candidates, rewrites, schemes and joining."""
