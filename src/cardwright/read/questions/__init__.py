"""Questions that carry no marker of another tool."""
