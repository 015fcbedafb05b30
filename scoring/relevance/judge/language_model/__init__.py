"""SmolLM2-135M, which says how well one stretch of text follows from another."""
