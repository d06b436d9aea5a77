"""The PDFs: sheets, key and cut-out cards."""
