"""Word lists written for this project: function words and fused words."""
