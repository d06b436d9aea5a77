"""The language of a `numbers` block. It is data: nothing in it is ever run as code."""
