"""Learning word weights and Skip-Thoughts from running text. Serving never imports this."""
