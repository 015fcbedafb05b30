"""The calibrated models that label sentences and give an essay its verdict."""
