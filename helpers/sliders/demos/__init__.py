"""The sliders that move something other than the threshold."""
