"""Our one Markdown dialect: what is code or math, and how text becomes HTML or Typst."""
